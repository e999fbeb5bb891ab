// This file holds all that the scripts assume about Streamlit's markup and behaviour. A browser
// test checks each selector.
const STREAMLIT = {
  scroller: "[data-testid=stMain]",
  page: "[data-testid=stMainBlockContainer]",
  textArea: ".stTextArea textarea",
  textInput: ".stTextInput input",
  grid: ".stDataFrame, #portal",
  gridEditor: "#portal",
  replaceableGrid: ".st-key-replaceable-grid",
  uploader: ".stElementContainer:has(> .stFileUploader)",
  lastBox: ".st-key-revision input",
  menuLink: "[data-testid$=NavLink]:not(.stPageLink a), [data-testid=stTopNavDropdownLink], [data-testid=stLogoLink]",
  phoneMenuLink: "[data-testid=stSidebarNavLink]",
  phoneMenuCloser: "[data-testid=stSidebarCollapseButton] button",
  pageLink: ".stPageLink a",
  download: ".stDownloadButton button",
  nextLesson: "[class*=st-key-next-to] button",
  previousLesson: "[class*=st-key-back-to] button",
  exploreView: ".st-key-explore > [class*=-explore] [role=radio]",
  input: ".stColumn > .stVerticalBlock > *",
  answerColumn: ".stColumn + .stColumn > .stVerticalBlock",
  answerProblem: ".stColumn + .stColumn .problem",
  box: (key) => `.st-key-${key} input`,
  stage: (number) => `.st-key-stage-${number}`,
  section: "[data-testid=stMainBlockContainer] > .stVerticalBlock > *",
};

// Streamlit sends a text area only on blur or Ctrl+Enter, and a one-line box on any Enter. It has no
// public way to send a text area while someone types.
const send = (box) => {
  if (!box?.matches?.(`${STREAMLIT.textArea}, ${STREAMLIT.textInput}`)) return;
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13, ctrlKey: true, bubbles: true }));
};

let pause;
const sendAfterPause = (event) => {
  if (!event.target.matches?.(STREAMLIT.textArea)) return;
  clearTimeout(pause);
  if (!event.isComposing) pause = setTimeout(() => send(event.target), 250);
};
document.addEventListener("input", sendAfterPause);
document.addEventListener("compositionend", sendAfterPause);

// A grid sends its edits 150 ms late. A quicker click could take the grid away before then, so it
// waits. The grid starts its timer only once it has handled the key, so ours starts after a frame.
const after = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
let gridHasSent, heldControl;
document.addEventListener("keydown", async (event) => {
  if (!event.target.closest?.(STREAMLIT.grid)) return;
  const sent = (gridHasSent = after(30).then(() => new Promise(requestAnimationFrame)).then(() => after(220)));
  await sent;
  if (gridHasSent === sent) gridHasSent = undefined;
}, true);
addEventListener("click", async (event) => {
  const control = event.target.closest?.("button, a");
  if (!control || !gridHasSent) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // A tab that gets no click within 80 ms of a press clicks itself, so that click is held too.
  if (heldControl === control) return;
  heldControl = control;
  while (gridHasSent) await gridHasSent;
  heldControl = undefined;
  control.click();
}, true);

// Fill one of the page's text inputs and send it, so that a drag is an edit like any other. React
// notices a new value only if it is set with the native setter, bypassing React's own.
const fillAndSend = (box, text) => {
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(box, text);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  setTimeout(() => send(box));
};

const onReconnect = (work) =>
  addEventListener("message", ({ source, data }) => {
    // The widgets are enabled a moment after the announcement.
    if (source === window && data?.type === "WEBSOCKET_CONNECTED") setTimeout(work, 50);
  });

// On a phone the menu is a sidebar over the page, which Streamlit leaves open after a choice.
document.addEventListener("click", (event) => {
  if (event.target.closest?.(STREAMLIT.phoneMenuLink)) setTimeout(() => document.querySelector(STREAMLIT.phoneMenuCloser)?.click());
}, true);
