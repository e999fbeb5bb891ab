// A file is named in the address as soon as its upload starts. If a restart or a reload loses it,
// the page then asks for it again, instead of scoring its previous input.
const sending = new Map();

const nameInAddress = () => {
  const address = new URL(location.href);
  // The tab that takes the file holds the input from now on.
  address.searchParams.delete("origin");
  for (const [field, { name }] of sending) address.searchParams.set(`${field}_file`, name);
  dropAddress();
  replaceEntry(history.state, "", address);
};

for (const type of ["change", "drop"]) {
  addEventListener(type, (event) => {
    const uploader = event.target.closest?.(STREAMLIT.uploader);
    const file = (event.dataTransfer ?? event.target).files?.[0];
    if (!uploader || !file) return;
    const field = uploader.className.match(/-file-(\w+)-/)[1];
    sending.set(field, { name: file.name, uploader, visit: runMarker().visit });
    writeAddress();
    nameInAddress();
  }, true);
}

// The server replaces an uploader once it has taken its file, and a restart begins another visit.
new MutationObserver(() => {
  const { visit } = runMarker();
  if (!sending.size || !visit) return;
  if ([...sending.values()].some((file) => file.visit !== visit)) {
    nameInAddress();
    sending.clear();
    // No step has this mark, so the server reads the address.
    announce("restart");
  }
  for (const [field, { uploader }] of sending) if (!uploader.isConnected) sending.delete(field);
}).observe(document.body, { childList: true, subtree: true });
