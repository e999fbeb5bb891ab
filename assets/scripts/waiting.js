// Links, downloads and Copy link are built from the last input that the server received. Just after
// an edit they are out of date, so a click on one waits until the server has answered a ping sent
// after the edit.
const runMarker = () => document.querySelector("#run-marker")?.dataset ?? {};

let changes = 0;
let changesHeard = 0;
let pings = 0;
const noteChange = () => changes++;
const isCaughtUp = () => changesHeard === changes;

// A rerun echoes the ping twice: in the run marker once it has received the edit, and in the hidden
// revision box once it has drawn the page.
const pingHeard = () => runMarker().ping;
const pingDrawn = () => document.querySelector(STREAMLIT.lastBox)?.placeholder;

const catchUp = async (answered) => {
  const sent = changes;
  const isOffline = () => document.querySelector(STREAMLIT.lastBox)?.disabled;
  if (isOffline()) return;
  send(document.activeElement);
  const ping = ++pings;
  sendToServer("ping", String(ping));
  await until(() => parseInt(answered()) >= ping || isOffline());
  changesHeard = Math.max(changesHeard, sent);
};
// A server that was restarted knows nothing of this tab until it is asked for something.
onReconnect(() => catchUp(pingHeard));

const OWN_LINK = "a.own-page";
const WAITS = [STREAMLIT.menuLink, STREAMLIT.pageLink, STREAMLIT.download, OWN_LINK, ".share button"].join();
let released;
const opensElsewhere = (click) => click.ctrlKey || click.metaKey || click.shiftKey;

const release = (held) => {
  const redrawn = [...document.querySelectorAll(WAITS)].find((one) => one.textContent === held.textContent);
  released = held.isConnected ? held : redrawn;
  released?.click();
  released = undefined;
};

document.addEventListener("input", noteChange, true);
for (const type of ["keydown", "pointerdown"]) {
  document.addEventListener(type, (event) => {
    if (event.target.closest?.(STREAMLIT.page) && !event.target.closest(WAITS)) noteChange();
  }, true);
}

addEventListener("click", async (event) => {
  const held = event.target.closest?.(WAITS);
  if (!held || held === released || opensElsewhere(event) || isCaughtUp()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // The menu is not made from the input, so it need not wait for a long computation to end.
  await catchUp(held.matches(STREAMLIT.menuLink) ? pingHeard : pingDrawn);
  release(held);
}, true);
