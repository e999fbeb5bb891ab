// A link to "#explore" would add an entry to the browser's history, so a button scrolls there.
document.addEventListener("click", (event) => {
  if (!event.target.matches?.(".to-explore")) return;
  const heading = document.querySelector("#explore");
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ behavior: "smooth" });
});

document.addEventListener("click", (event) => {
  const word = event.target.closest?.(".worth button");
  if (word) sendMessage(word.value);
});
