// A grid writes a paste over its cells, from the chosen one on, and keeps the rest. For a whole table
// or an API's reply, that would mix two inputs, so the server gets such a paste as it is.
let chosenGrid;
addEventListener("pointerdown", (event) => {
  if (!event.target.closest?.(STREAMLIT.gridEditor)) chosenGrid = event.target.closest?.(STREAMLIT.replaceableGrid);
}, true);

addEventListener("paste", (event) => {
  const isInEditor = chosenGrid?.isConnected && event.target.closest?.(STREAMLIT.gridEditor);
  const grid = document.activeElement.closest(STREAMLIT.replaceableGrid) ?? (isInEditor && chosenGrid);
  const text = event.clipboardData.getData("text/plain");
  // The server gives each grid a regular expression that recognises a whole input.
  const pattern = grid && document.querySelector("#whole-input")?.dataset.pattern;
  if (!pattern || !new RegExp(pattern).test(text.trim())) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (isInEditor) event.target.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  sendMessage(text);
}, true);
