// A fold that was never opened is plain HTML (see ui/folds.py). Each ping names those that have been
// clicked, and the server puts real folds in their place.
document.addEventListener("toggle", async ({ target: fold }) => {
  if (!fold.matches?.("details.fold[open]")) return;
  await catchUp(pingDrawn);
  const lostFocus = !fold.isConnected && document.activeElement === document.body;
  if (lostFocus) document.querySelector(STREAMLIT.fold(fold.dataset.key))?.focus({ preventScroll: true });
}, true);
