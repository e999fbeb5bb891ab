// On a phone the answer, and so an error, stands far from the inputs. The message is copied to the
// input that was edited last, or else to the first, where the stylesheet shows it on a narrow screen.
let lastEdited;
document.addEventListener("input", (event) => {
  lastEdited = event.target.closest?.(STREAMLIT.input) ?? lastEdited;
}, true);
document.addEventListener("pointerdown", (event) => {
  lastEdited = event.target.closest?.(STREAMLIT.input) ?? lastEdited;
}, true);

let beside;
const placeProblem = () => {
  const problem = document.querySelector(STREAMLIT.answerProblem);
  // An error stays beside the input where it first appeared, even if the visitor moves to another.
  if (problem && beside?.isConnected && beside.dataset.problem === problem.textContent) return problem.classList.add("is-copied");
  beside?.removeAttribute("data-problem");
  beside = problem && (lastEdited?.isConnected ? lastEdited : document.querySelector(STREAMLIT.input));
  if (!beside || beside.contains(problem)) return;
  beside.dataset.problem = problem.textContent;
  beside.dataset.problemRole = problem.getAttribute("role");
  problem.classList.add("is-copied");
};
new MutationObserver(placeProblem).observe(document.body, { childList: true, subtree: true });
placeProblem();
