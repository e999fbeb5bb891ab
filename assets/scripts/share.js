// navigator.clipboard is missing over plain http, which is how a class reaches the server.
const copy = async (text) => {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const box = Object.assign(document.createElement("textarea"), { value: text });
  document.body.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (!copied) throw new Error("copying was refused");
};
document.addEventListener("click", async (event) => {
  const button = event.target.closest?.(".share button");
  if (!button) return;
  const link = new URL(`${button.dataset.page ?? ""}?${button.dataset.query}`, location.href).href;
  const status = button.nextElementSibling;
  try {
    await copy(link);
    status.textContent = `Copied. ${button.title}`;
    setTimeout(() => (status.textContent = ""), 5000);
  } catch {
    prompt(`Copy this. ${button.title}`, link);
  }
});
