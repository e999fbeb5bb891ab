// A tag in a picture of spans is a plain select. A change reaches the server through a hidden box.
let changedTag;

document.addEventListener("change", (event) => {
  const select = event.target.closest?.("select[data-tag]");
  const box = document.querySelector(STREAMLIT.box("clicked-item"));
  if (!select || !box) return;
  changedTag = select;
  select.previousElementSibling.textContent = select.value;
  // The same change may be made twice, and a box sends only a value that is new.
  fillAndSend(box, `${select.dataset.tag}~${Math.random()}~${select.value}`);
});

// The answer replaces the picture, which would send a keyboard back to the top of the page.
new MutationObserver(() => {
  if (!changedTag || changedTag.isConnected) return;
  const again = document.querySelector(`select[data-tag="${changedTag.dataset.tag}"]`);
  const hasKeyboard = matchMedia("(pointer: fine)").matches;
  if (hasKeyboard && document.activeElement === document.body) again?.focus({ preventScroll: true });
  changedTag = undefined;
}).observe(document.body, { childList: true, subtree: true });
