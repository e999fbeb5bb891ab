// Each run's marker names a step and its address (see ui/state/history.py). A new step becomes an
// entry in the browser's history; an edit only changes the address of the current one.
const pushEntry = history.pushState.bind(history);
const replaceEntry = history.replaceState.bind(history);
let newestStep = 0;
let lastPlace, dueAddress, addressTimer;
// The mark sent for the last Back or Forward. Until a run marker echoes it, the markers that arrive
// belong to other history entries.
let awaited;

// Streamlit hides its own two parameters from Python, so they are taken from the first address.
const EMBEDDING = [...new URLSearchParams(location.search)].filter(([key]) => /^embed(_options)?$/.test(key));
const embedded = (path, query) => {
  const search = [query, String(new URLSearchParams(EMBEDDING))].filter(Boolean).join("&");
  return search ? `${path}?${search}` : path;
};

const dropAddress = () => {
  clearTimeout(addressTimer);
  dueAddress = undefined;
};
const writeAddress = () => {
  if (dueAddress) replaceEntry(history.state, "", dueAddress);
  dropAddress();
};

// Streamlit keeps the scroll position from page to page, unless the page happens to empty first.
const scrollToTop = () => document.querySelector(STREAMLIT.scroller)?.scrollTo(0, 0);

// Streamlit would add a history entry for every change of the query parameters, so it is allowed to
// add one only when the page changes.
history.replaceState = () => {};
history.pushState = (state, title, url) => {
  if (awaited || new URL(url, location.href).pathname === location.pathname) return;
  writeAddress();
  pushEntry(null, "", url);
  scrollToTop();
};

const place = () => [runMarker().visit, runMarker().step, runMarker().address].join();
const record = () => {
  const { visit, page, address: query } = runMarker();
  const step = Number(runMarker().step);
  const entry = history.state;
  const isThisPage = page === "home" ? location.pathname.endsWith("/") : location.pathname.endsWith(`/${page}`);
  if (awaited && runMarker().returned === awaited) awaited = lastPlace = undefined;
  if (!visit || !isThisPage || awaited || place() === lastPlace) return;
  lastPlace = place();
  const address = embedded(location.pathname, query);
  if (entry?.visit !== visit) {
    dropAddress();
    replaceEntry({ visit, step }, "", address);
    newestStep = step;
  } else if (step === entry.step) {
    // Changing the address is slow, so it waits until the edit has been painted.
    dropAddress();
    dueAddress = address;
    addressTimer = setTimeout(writeAddress, 200);
  } else if (step > newestStep) {
    writeAddress();
    pushEntry({ visit, step }, "", address);
    newestStep = step;
  }
};
addEventListener("beforeunload", writeAddress);

// Streamlit sends the server only the address, so the mark is briefly added as a query parameter.
const announce = (mark) => {
  dropAddress();
  awaited = `${mark}~${Math.random()}`;
  const [entry, address] = [history.state, location.href];
  const marked = new URL(address);
  marked.searchParams.set("_return", awaited);
  replaceEntry(entry, "", marked);
  dispatchEvent(new PopStateEvent("popstate"));
  replaceEntry(entry, "", address);
  noteChange();
};
const announceReturn = () => announce(`${history.state?.visit}.${history.state?.step}`);

// Back or Forward can come before this script does. The marker on the page is then for the entry
// that was loaded, and recording it would overwrite the entry that the visitor went to.
const loadedAddress = performance.getEntriesByType("navigation")[0].name;
if (history.state?.visit && location.href !== loadedAddress) announceReturn();
new MutationObserver(record).observe(document.body, { childList: true, subtree: true });
record();

// Streamlit handles this event first and sends the address without a mark. Ours then overrides it.
addEventListener("popstate", (event) => event.isTrusted && announceReturn());
// Send typed text at once, since Back by Alt+← or ⌘[ could come before the usual pause ends.
document.addEventListener("keydown", (event) => {
  if (event.key === "Alt" || event.key === "Meta") send(document.activeElement);
});

// A plain link to one of our pages would reload the tab, and so end the visit and its uploads.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.(OWN_LINK);
  if (!link || opensElsewhere(event)) return;
  event.preventDefault();
  writeAddress();
  pushEntry(null, "", embedded(link.pathname, link.search.slice(1)));
  scrollToTop();
  announce("link");
});

document.addEventListener("click", (event) => event.target.matches?.(".origin button") && history.back());
