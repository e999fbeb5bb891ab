// Hovering over a match, or focusing it, highlights its counterpart in the same picture.
const light = (event) => {
  document.querySelectorAll(".highlights .lit").forEach((part) => part.classList.remove("lit"));
  const mark = event.target.closest?.(".highlights [data-link]");
  if (!mark) return;
  const link = CSS.escape(mark.dataset.link);
  mark
    .closest(".highlights")
    .querySelectorAll(`[data-link="${link}"], [data-in~="${link}"]`)
    .forEach((part) => part.classList.add("lit"));
};
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);
