// A dial is a slider inside a picture. Python has computed every position, or stop (see
// metrics/core/outline.py), so this only looks one up. It needs no server, and so works in a
// handout too. On a page, dial_box.js sends the stop at which the dial comes to rest.
const DIAL = ".answer[data-stops] [role=slider]";
// The stop on screen that the server has not drawn yet.
let ahead;
let isDragging = false;
let dialHasFocus = false;
let dialPause;
// The chart that is being dragged, if the dial is in charts.
let draggedChart;
// dial_value.js has made this input.
const dialValue = document.getElementById("dial-value");
const showInCharts = (value) => {
  if (dialValue.value === value) return;
  dialValue.value = value;
  dialValue.dispatchEvent(new Event("input"));
};

const dialRoot = () => document.querySelector(".answer[data-stops]");
const parsedStops = new WeakMap();
const stopsOf = (answer) => {
  if (!parsedStops.has(answer)) {
    parsedStops.set(answer, JSON.parse(answer.dataset.stops).map(([value, places, texts]) => ({ value, places, texts })));
  }
  return parsedStops.get(answer);
};

const showStop = (stop) => {
  const answer = dialRoot();
  if (!answer || answer.shows === stop) return;
  ahead = answer.shows = stop;
  for (const [name, place] of Object.entries(stop.places)) answer.style.setProperty(`--at-${name}`, place);
  for (const part of document.querySelectorAll(".answer [data-text], .peek [data-text]")) {
    part.textContent = stop.texts[part.dataset.text];
    part.closest(".tile")?.classList.toggle("undefined", stop.texts[part.dataset.text.replace("-print", "")] === "undefined");
  }
  answer.querySelector("[role=slider]").setAttribute("aria-valuenow", stop.places.x);
  answer.querySelector("[role=slider]").setAttribute("aria-valuetext", stop.texts.spoken);
  markStale();
};
const isDrawn = (answer) => !ahead || Number(ahead.value) === Number(answer.dataset.value);
const markStale = () => {
  const answer = dialRoot();
  showInCharts(answer && ahead ? ahead.value : "");
  document.documentElement.classList.toggle("dial-ahead", Boolean(answer && !isDrawn(answer)));
};
const sendStop = () => {
  if (ahead) dialRoot()?.dispatchEvent(new CustomEvent("dialrest", { detail: ahead.value, bubbles: true }));
};

// A vertical dial runs from the top down.
const isUpright = () => document.querySelector(DIAL)?.getAttribute("aria-orientation") === "vertical";

// A chart's plotting area is named after the places on its axes, as in dial_recall_precision.
const areaOf = (chart) => chart?.querySelector("[class*=dial_]");

const followPointer = (event) => {
  const area = areaOf(draggedChart);
  const track = area ?? document.querySelector(DIAL);
  if (!track || !dialRoot()) return;
  const { left, top, width, height } = track.getBoundingClientRect();
  const [across, down] = [(event.clientX - left) / width, (event.clientY - top) / height];
  const names = area?.getAttribute("class").match(/dial_(\w+)_marks/)[1].split("_") ?? ["x"];
  const pointer = isUpright() ? [down] : [across, 1 - down];
  // A stop has no place on an axis where its value is undefined.
  const distance = (stop) => Math.hypot(...names.map((name, i) => (stop.places[name] ?? Infinity) - pointer[i]));
  showStop(stopsOf(dialRoot()).reduce((best, stop) => (distance(stop) < distance(best) ? stop : best)));
};

// Streamlit rebuilds the picture at every run, so the listeners are on the document.
document.addEventListener("pointerdown", (event) => {
  const chart = event.target.closest?.("svg");
  draggedChart = areaOf(chart) && dialRoot() ? chart : undefined;
  isDragging = dialHasFocus = event.button === 0 && Boolean(draggedChart ?? event.target.closest?.(DIAL));
  // A touch may be the start of a scroll, so it moves the dial only once the finger moves.
  if (isDragging && event.pointerType === "mouse") followPointer(event);
});
document.addEventListener("pointermove", (event) => {
  const isScrolling = event.pointerType !== "mouse" && !isUpright() && Math.abs(event.movementY) > Math.abs(event.movementX);
  if (isDragging && !isScrolling) followPointer(event);
});
document.addEventListener("pointerup", (event) => {
  if (!isDragging) return;
  isDragging = false;
  followPointer(event);
  sendStop();
  document.querySelector(DIAL)?.focus({ preventScroll: true });
});
document.addEventListener("pointercancel", () => {
  if (isDragging) sendStop();
  isDragging = false;
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches?.(DIAL)) return;
  const up = isUpright() ? -1 : 1;
  const by = { ArrowRight: 1, ArrowUp: up, ArrowLeft: -1, ArrowDown: -up, PageUp: 10, PageDown: -10, Home: -1e3, End: 1e3 }[event.key];
  if (!by || event.altKey || event.metaKey) return;
  event.preventDefault();
  const stops = stopsOf(dialRoot());
  const now = Number((ahead ?? dialRoot().dataset).value);
  const onward = by > 0 ? stops.filter((stop) => Number(stop.value) > now) : stops.filter((stop) => Number(stop.value) < now).reverse();
  if (!onward.length) return;
  showStop(onward[Math.min(Math.abs(by), onward.length) - 1]);
  clearTimeout(dialPause);
  dialPause = setTimeout(sendStop, 150);
});
document.addEventListener("focusin", (event) => (dialHasFocus = event.target.matches?.(DIAL)));
