// Present mode. What is revealed lives in a stylesheet of ours, which no rerun can disturb.
const revealed = document.head.appendChild(document.createElement("style"));
let talk = { id: "", step: 0 };

// A new lesson, or leaving Present mode, starts again from the question.
new MutationObserver(() => {
  const bar = document.querySelector(".presenter");
  document.documentElement.classList.toggle("presenting", Boolean(bar));
  if (!talk.step || bar?.dataset.talk === talk.id) return;
  talk = { id: "", step: 0 };
  revealed.textContent = "";
}).observe(document.body, { childList: true, subtree: true });

const advance = (by) => {
  const bar = document.querySelector(".presenter");
  if (!bar) return;
  talk.id = bar.dataset.talk;
  const stages = [...document.querySelectorAll(".stage[data-step]")];
  const last = Math.max(0, ...stages.map((stage) => Number(stage.dataset.step)));
  if (by > 0 && talk.step > last) return document.querySelector(STREAMLIT.nextLesson)?.click();
  const step = (talk.step = Math.max(0, Math.min(talk.step + by, last + 1)));

  const of = (n) => `.stage[data-step="${n}"], ${STREAMLIT.stage(n)}`;
  const shown = Array.from({ length: step }, (_, i) => of(i + 1)).join() || ":not(*)";
  const label = step > last ? "The result" : step ? `Step ${step} of ${last}` : "Guess first";
  revealed.textContent = `html body {
    --talk: "${label}";
    ${step > last ? "--results: visible; --mask: none; --later: flex;" : ""}
    & :is(${shown}) { --stage: flex; }
    & :is(${of(step)}) { --light: var(--own); }
  }`;
  document.querySelector("details.lesson")?.toggleAttribute("open", step > last);
  const current = document.querySelector(of(step));
  (current ?? document.querySelector("h1")).scrollIntoView({ block: current ? "nearest" : "center", behavior: "smooth" });
};

document.addEventListener("click", (event) => {
  const button = event.target.closest?.(".presenter button");
  if (button) advance(Number(button.dataset.by));
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  const usesArrows = "input:not([type=checkbox]), textarea, canvas, [role=slider]";
  if (!by || event.altKey || event.metaKey || event.target.closest?.(usesArrows)) return;
  if (!document.querySelector(".presenter")) return;
  // Otherwise a focused row of buttons would move too.
  event.preventDefault();
  event.stopPropagation();
  advance(by);
}, true);
