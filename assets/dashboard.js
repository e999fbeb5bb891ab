// Streamlit sends a text area only on blur or Ctrl+Enter, so a pause in typing presses that.
let pause;
const sendAfterPause = (event) => {
  if (!event.target.matches?.(".stTextArea textarea")) return;
  clearTimeout(pause);
  if (event.isComposing) return;
  const keys = { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true };
  pause = setTimeout(() => event.target.dispatchEvent(new KeyboardEvent("keydown", keys)), 250);
};
document.addEventListener("input", sendAfterPause);
document.addEventListener("compositionend", sendAfterPause);

// navigator.clipboard is missing over plain http, which is how a class reaches the server.
const copy = async (text) => {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const box = Object.assign(document.createElement("textarea"), { value: text });
  document.body.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (!copied) throw new Error("copying was refused");
};
document.addEventListener("click", async (event) => {
  const button = event.target.closest?.(".share button");
  if (!button) return;
  const link = `${location.origin}${location.pathname}?${button.dataset.query}`;
  const status = button.nextElementSibling;
  try {
    await copy(link);
    status.textContent = "Copied. The link holds everything you typed on this page.";
    setTimeout(() => (status.textContent = ""), 5000);
  } catch {
    prompt("Copy this link. It holds everything you typed on this page.", link);
  }
});
