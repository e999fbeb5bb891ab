// On a page, the value at which a dial comes to rest is typed into its box, as an edit like any other.
document.addEventListener("dialrest", ({ target, detail }) => {
  const box = document.querySelector(STREAMLIT.box(`${runMarker().page}-${target.dataset.input}`));
  if (box) fillAndSend(box, detail);
});

// Any other action by the visitor supersedes the pending stop, so the server's picture applies
// again.
const dropStop = (event) => {
  if (event.isTrusted && !event.target.closest?.(DIAL) && (event.type !== "click" || event.target.closest?.("button, a"))) ahead = undefined;
};
for (const type of ["input", "click", "popstate"]) addEventListener(type, dropStop, true);

new MutationObserver(() => {
  const answer = dialRoot();
  if (!answer) ahead = undefined;
  // A picture that arrives late must not move the dial back while the visitor is moving it.
  if (answer && ahead && !answer.shows) {
    if (isDrawn(answer) && !isDragging) ahead = undefined;
    else showStop(ahead);
  }
  if (answer && dialHasFocus && document.activeElement === document.body) document.querySelector(DIAL)?.focus({ preventScroll: true });
  markStale();
}).observe(document.body, { childList: true, subtree: true });
