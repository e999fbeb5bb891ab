// Keep a lesson's answer open when an edit redraws the lesson. Present mode has its own rule.
let answerShownFor;
document.addEventListener("click", (event) => {
  const question = event.target.closest?.(".lesson summary");
  if (question) answerShownFor = question.parentElement.open ? undefined : question.textContent;
});
new MutationObserver(() => {
  const question = answerShownFor && document.querySelector(":root:not(.presenting) .lesson summary");
  if (question && question.textContent === answerShownFor) question.parentElement.open = true;
}).observe(document.body, { childList: true, subtree: true });

// On a phone the inputs stand below the answer, far from the task that asks for an edit. On Home they
// stand below the example.
document.addEventListener("click", (event) => {
  if (event.target.matches?.(".to-input")) document.querySelector(STREAMLIT.input)?.scrollIntoView({ behavior: "smooth" });
  if (event.target.matches?.(".to-own-data")) {
    document.querySelector("#own-data").scrollIntoView({ behavior: "smooth" });
    document.querySelector(STREAMLIT.textArea)?.focus({ preventScroll: true });
  }
});
