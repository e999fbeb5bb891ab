// Present mode: the question, each step, then the result, one slide at a time and with no server.
// The slide is kept in sessionStorage, so that a reload keeps the place.
const RESULT = "result";
const LARGEST_TYPE = 26;
const SMALLEST_TYPE = 16;
const LARGEST_ZOOM = 1.5;
const root = document.documentElement;
const slideRules = document.head.appendChild(document.createElement("style"));
let talk = JSON.parse(sessionStorage.getItem("talk")) ?? { id: "", slide: 0 };
// The slide on which the next or previous lesson will open. It is set only while that lesson loads.
let opensOn;
let typedAt = -Infinity;
let fitting;

const lastStep = () => Math.max(0, ...[...document.querySelectorAll(".stage[data-step]")].map((stage) => Number(stage.dataset.step)));

// A chart's text is sized in pixels, so it grows only if the whole chart is zoomed.
const zoomCharts = (zoom) => {
  root.style.setProperty("--chart-zoom", zoom);
  return zoom;
};

const fitType = () => {
  const sections = [...document.querySelectorAll(STREAMLIT.section)];
  const room = document.querySelector(".presenter")?.getBoundingClientRect().top;
  if (!room || innerWidth < 760) return ["font-size", "--chart-zoom"].forEach((name) => root.style.removeProperty(name));
  const top = () => document.querySelector(STREAMLIT.page).getBoundingClientRect().top;
  const height = () => Math.max(...sections.map((section) => section.getBoundingClientRect().bottom)) - top();
  let zoom;
  for (let size = LARGEST_TYPE; size >= SMALLEST_TYPE; size--) {
    root.style.fontSize = `${size}px`;
    zoom = zoomCharts(Math.min(size / SMALLEST_TYPE, LARGEST_ZOOM));
    if (height() <= room) break;
  }
  // If the input is what fills the slide, the charts beside it can grow further.
  for (let larger = LARGEST_ZOOM; larger > zoom; larger -= 0.1) {
    zoomCharts(larger);
    if (height() <= room) return;
  }
  zoomCharts(zoom);
};

const showSlide = () => {
  const bar = document.querySelector(".presenter");
  if (!bar && !root.dataset.slide) return;
  if (bar && bar.dataset.talk !== talk.id) {
    talk = { id: bar.dataset.talk, slide: opensOn ?? 0 };
    opensOn = undefined;
  }
  // The bar is briefly missing between two pages. If an answer is drawn without it, Present mode is
  // off.
  if (!bar && document.querySelector(".answer, .hero") && opensOn === undefined) talk = { id: "", slide: 0 };
  sessionStorage.setItem("talk", JSON.stringify(talk));

  // The next lesson's result must not show while its page is being drawn.
  const slide = opensOn === undefined ? talk.slide : 0;
  const kind = slide === RESULT ? RESULT : slide ? "step" : "guess";
  root.classList.toggle("presenting", Boolean(bar));
  if (bar) root.dataset.slide = kind;
  else delete root.dataset.slide;
  const ending = document.querySelector(STREAMLIT.nextLesson) ? "The result" : "The result, and the end";
  const label = { guess: "Guess first", step: `Step ${slide} of ${lastStep()}`, result: ending }[kind];
  const stage = `.stage[data-step="${slide}"]`;
  const rules = `html body { --talk: "${label}"; }
    ${stage}, ${STREAMLIT.stage(slide)} { --stage: flex; }
    ${STREAMLIT.section}:has(${stage}) { --section: block; }`;
  if (slideRules.textContent !== rules) slideRules.textContent = rules;
  if (bar) document.querySelector(".lesson details")?.toggleAttribute("open", kind === RESULT);
  cancelAnimationFrame(fitting);
  if (!isDragging) fitting = requestAnimationFrame(fitType);
};
// A chart settles on its height a moment after it is shown.
new MutationObserver(showSlide).observe(document.body, { childList: true, subtree: true, attributeFilter: ["height"] });
showSlide();
addEventListener("resize", showSlide);
addEventListener("popstate", () => (opensOn = undefined));

const leaveFor = (selector, slide) => {
  const button = document.querySelector(selector);
  if (!button || button.disabled) return;
  opensOn = slide;
  button.click();
  // If the server never answers, enable the keys again after five seconds.
  const from = talk.id;
  setTimeout(() => talk.id === from && (opensOn = undefined), 5000);
};

const advance = (by) => {
  const isDrawn = document.querySelector(".stage, .problem, .question, .board-chain");
  if (opensOn !== undefined || !isDrawn) return;
  const last = lastStep();
  const next = (talk.slide === RESULT ? last + 1 : Math.min(talk.slide, last)) + by;
  if (next > last + 1) leaveFor(STREAMLIT.nextLesson, 0);
  else if (next < 0) leaveFor(STREAMLIT.previousLesson, RESULT);
  else talk.slide = next > last ? RESULT : next;
  showSlide();
  document.querySelector(STREAMLIT.page).scrollIntoView();
};

document.addEventListener("click", (event) => {
  const button = event.target.closest?.(".presenter button");
  if (button) advance(Number(button.dataset.by));
});
document.addEventListener("input", (event) => event.isTrusted && event.target.type !== "checkbox" && event.target.type !== "range" && (typedAt = event.timeStamp), true);
addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  if (!by || event.altKey || event.metaKey || event.shiftKey || event.ctrlKey || !document.querySelector(".presenter")) return;
  // In the middle of typing, an arrow still moves the caret.
  if (event.key.startsWith("Arrow") && event.timeStamp - typedAt < 700) return void (typedAt = event.timeStamp);
  // Otherwise the focused control would move too.
  event.preventDefault();
  event.stopPropagation();
  send(document.activeElement);
  advance(by);
}, true);
