// A tag in a picture of spans is a plain select.
let changedTag;

document.addEventListener("change", (event) => {
  const select = event.target.closest?.("select[data-tag]");
  if (!select) return;
  changedTag = select;
  select.previousElementSibling.textContent = select.value;
  sendMessage(`${select.dataset.tag}~${select.value}`);
});

// Restore the focus after a rerun replaces the picture. Otherwise a keyboard user would be sent
// back to the top of the page.
new MutationObserver(() => {
  if (!changedTag || changedTag.isConnected) return;
  const again = document.querySelector(`select[data-tag="${changedTag.dataset.tag}"]`);
  const hasKeyboard = matchMedia("(pointer: fine)").matches;
  if (hasKeyboard && document.activeElement === document.body) again?.focus({ preventScroll: true });
  changedTag = undefined;
}).observe(document.body, { childList: true, subtree: true });
