// A run's cells and queries are plain buttons. A click sends the item's index to the server.
const CELL = ".cells > button";
const ITEM = `${CELL}, .queries button`;
let awaitsCard = false;

document.addEventListener("click", (event) => {
  const cell = event.target.closest?.(ITEM);
  if (!cell) return;
  awaitsCard = true;
  sendMessage(cell.value);
});

// All the cells, which may be thousands, share one tab stop. The arrow keys move among them.
document.addEventListener("keydown", (event) => {
  if (!event.target.matches?.(CELL) || event.altKey || event.metaKey) return;
  const cells = [...event.target.parentNode.children];
  const across = cells.filter((cell) => cell.offsetTop === cells[0].offsetTop).length;
  const by = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: across, ArrowUp: -across }[event.key];
  if (!by) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const next = cells[cells.indexOf(event.target) + by];
  if (!next) return;
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});

// Scroll an opened item's card or banner into view, since either may be outside the window.
let lastCard;
new MutationObserver(() => {
  const card = document.querySelector(".opened-item, .origin");
  if (awaitsCard && card && card !== lastCard) {
    card.scrollIntoView({ block: "nearest", behavior: "smooth" });
    awaitsCard = false;
  }
  lastCard = card;
}).observe(document.body, { childList: true, subtree: true });
