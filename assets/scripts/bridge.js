// The browser's end of ui/bridge.py.
const until = (condition) =>
  new Promise((done) => {
    const look = () => (condition() ? done() : setTimeout(look, 15));
    look();
  });

// The component may not have loaded yet. The timer lets an edit that was just sent go first.
const sendToServer = async (name, value) => {
  await until(() => window.setBridgeValue);
  setTimeout(() => window.setBridgeValue(name, value));
};
const sendMessage = (text) => {
  noteChange();
  sendToServer("message", [text, Math.random()]);
};
