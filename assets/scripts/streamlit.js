// All that scripts know of Streamlit's markup and habits. A browser test checks each selector.
const STREAMLIT = {
  textArea: ".stTextArea textarea",
  nextLesson: "[class*=st-key-next-to] button",
  stage: (number) => `.st-key-stage-${number}`,
};

// Streamlit sends a text area only on blur or Ctrl+Enter, so a pause in typing presses that.
let pause;
const sendAfterPause = (event) => {
  if (!event.target.matches?.(STREAMLIT.textArea)) return;
  clearTimeout(pause);
  if (event.isComposing) return;
  const keys = { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true };
  pause = setTimeout(() => event.target.dispatchEvent(new KeyboardEvent("keydown", keys)), 250);
};
document.addEventListener("input", sendAfterPause);
document.addEventListener("compositionend", sendAfterPause);

// An edit is not a visit: Back should leave the page, not undo one keystroke of the address.
// Changing the address is slow too, so it waits until the edit has been painted.
const pushState = history.pushState.bind(history);
let dueAddress, addressTimer;

const dropAddress = () => {
  clearTimeout(addressTimer);
  dueAddress = undefined;
};
const writeAddress = () => {
  if (dueAddress) history.replaceState({}, "", dueAddress);
  dropAddress();
};

history.pushState = (state, title, url) => {
  if (new URL(url, location.href).pathname !== location.pathname) {
    writeAddress();
    return pushState(state, title, url);
  }
  dropAddress();
  dueAddress = url;
  addressTimer = setTimeout(writeAddress, 200);
};
addEventListener("popstate", dropAddress);
// If an edit is undone in that time, Streamlit finds the address right and only announces it.
addEventListener("message", ({ source, data }) => {
  const announced = source === window && data?.type === "SET_QUERY_PARAM";
  if (announced && data.queryParams === location.search) dropAddress();
});
