// A list of results is edited by typing into the page's box of grades. The box, not the picture,
// is read each time, so an edit made before the server has drawn the last one builds on it.
const RESULT_BUTTON = ".answer .results button";
const resultButton = (event) => event.target.closest?.(RESULT_BUTTON);
const placeOf = (button) => button && `[data-rank="${button.dataset.rank}"][data-move="${button.dataset.move}"]`;
// Streamlit rebuilds the picture at every run, so buttons are remembered by their place.
let pressedPlace;
let focusedPlace;

const focusResult = () => document.querySelector(RESULT_BUTTON + focusedPlace)?.focus({ preventScroll: true });

const editResult = (button) => {
  const box = document.querySelector(STREAMLIT.box(`${runMarker().page}-grades`));
  const grades = box?.value.match(/[^\s,;[\]()]+/g) ?? [];
  const move = Number(button.dataset.move);
  const from = Number(button.dataset.rank) - 1;
  const to = from + move;
  if (!(from in grades && to in grades)) return;
  if (move) {
    // The grades stay the same, so only a message can tell the server to exchange the two titles.
    if (grades[from] === grades[to]) sendMessage(`swap~${Math.min(from, to)}`);
    [grades[from], grades[to]] = [grades[to], grades[from]];
  } else {
    const grade = Math.max(Number(grades[from]) || 0, 0);
    grades[from] = grade < Number(button.closest(".results").dataset.top) ? grade + 1 : 0;
  }
  fillAndSend(box, grades.join(" "));
  // The focus goes with the result, so that pressing again moves it further.
  focusedPlace = placeOf({ dataset: { rank: to + 1, move } });
  focusResult();
};

// The browser drops a click if the picture is redrawn between the press and the release.
document.addEventListener("pointerdown", (event) => {
  pressedPlace = focusedPlace = event.button === 0 ? placeOf(resultButton(event)) : undefined;
});
document.addEventListener("pointerup", (event) => {
  const button = resultButton(event);
  if (button && placeOf(button) === pressedPlace) editResult(button);
  pressedPlace = undefined;
});
document.addEventListener("keydown", (event) => {
  if (!resultButton(event) || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  editResult(resultButton(event));
});
document.addEventListener("click", (event) => {
  // A screen reader clicks with neither a pointer nor a key.
  if (resultButton(event) && event.detail === 0) editResult(resultButton(event));
});
document.addEventListener("focusin", (event) => (focusedPlace = placeOf(resultButton(event))));

new MutationObserver(() => {
  if (focusedPlace && document.activeElement === document.body) focusResult();
}).observe(document.body, { childList: true, subtree: true });
