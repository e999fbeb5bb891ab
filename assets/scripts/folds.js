// A fold that was never opened is plain HTML (see ui/folds.py). Each ping names those that have been
// clicked, until the server has put real folds in their place.
document.addEventListener("click", async (event) => {
  const fold = event.target.closest?.(".fold summary")?.parentElement;
  if (!fold) return;
  event.preventDefault();
  fold.open = true;
  const { key } = fold.dataset;
  clickedFolds.add(key);
  await catchUp(pingDrawn);
  clickedFolds.delete(key);
  const lostFocus = !fold.isConnected && document.activeElement === document.body;
  if (lostFocus) document.querySelector(STREAMLIT.fold(key))?.focus({ preventScroll: true });
});

// An edit can redraw the lesson, which would close its answer. Present mode has its own rule.
let answerShownFor;
document.addEventListener("click", (event) => {
  const question = event.target.closest?.(".lesson summary");
  if (question) answerShownFor = question.parentElement.open ? undefined : question.textContent;
});
new MutationObserver(() => {
  const question = answerShownFor && document.querySelector(":root:not(.presenting) .lesson summary");
  if (question && question.textContent === answerShownFor) question.parentElement.open = true;
}).observe(document.body, { childList: true, subtree: true });
