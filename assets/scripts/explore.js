// A link to "#explore" would add an entry to the browser's history, so a button leads there. It
// opens the first view, and scrolls once that is drawn and the page is long enough.
document.addEventListener("click", async (event) => {
  if (!event.target.matches?.(".to-explore")) return;
  const views = [...document.querySelectorAll(STREAMLIT.exploreView)];
  if (views.every((view) => view.ariaChecked !== "true")) {
    views[0]?.click();
    await until(() => !document.querySelector("#explore + p"));
    await catchUp(pingDrawn);
  }
  const heading = document.querySelector("#explore");
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ behavior: "smooth" });
});

document.addEventListener("click", (event) => {
  const word = event.target.closest?.(".worth button");
  if (word) sendMessage(word.value);
});
