// A cell in a grid of cases by labels is a plain button. A click flips its prediction.
const LABEL_CELL = ".label-grid button";
let usedLabelCell;

// All the cells share one tab stop.
const focusLabelCell = (cell, options) => {
  for (const other of cell.closest("table").querySelectorAll('[tabindex="0"]')) other.tabIndex = -1;
  cell.tabIndex = 0;
  cell.focus(options);
  usedLabelCell = cell;
};

document.addEventListener("click", (event) => {
  const cell = event.target.closest?.(LABEL_CELL);
  if (!cell) return;
  focusLabelCell(cell);
  sendMessage(cell.value);
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches?.(LABEL_CELL) || event.altKey || event.metaKey) return;
  const by = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowDown: [1, 0], ArrowUp: [-1, 0] }[event.key];
  if (!by) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const place = event.target.parentNode;
  const row = place.closest("table").rows[place.parentNode.rowIndex + by[0]];
  const next = row?.cells[place.cellIndex + by[1]]?.querySelector("button");
  if (next) focusLabelCell(next);
});

// Restore the focus after a rerun replaces the picture, which also scrolls the grid back to the cell.
new MutationObserver(() => {
  if (!usedLabelCell || usedLabelCell.isConnected) return;
  const again = [...document.querySelectorAll(LABEL_CELL)].find((x) => x.value === usedLabelCell.value);
  usedLabelCell = undefined;
  if (again && document.activeElement === document.body) focusLabelCell(again);
}).observe(document.body, { childList: true, subtree: true });
