// With view=picture, the styles leave only the picture, its control and the result. This shrinks
// those until they fit the window, which is usually a frame in a course page.
const SMALLEST_ZOOM = 0.6;
let frameZoom = 1;
let frameFitting;

const fitFrame = () => {
  const answer = document.querySelector(STREAMLIT.answerColumn);
  if (!answer || isDragging || innerWidth <= 640) return;
  const bottom = () => Math.max(...[...answer.children].map((part) => part.getBoundingClientRect().bottom));
  const room = document.querySelector("#framed")?.getBoundingClientRect().top ?? innerHeight;
  // The zoom only falls, so that the picture stays still while it is edited.
  while (bottom() > room && frameZoom > SMALLEST_ZOOM) {
    frameZoom -= 0.025;
    document.documentElement.style.setProperty("--frame-zoom", frameZoom);
  }
};
const showFrame = () => {
  const isFramed = Boolean(document.querySelector("#framed"));
  document.documentElement.classList.toggle("framed", isFramed);
  clearTimeout(frameFitting);
  // A chart settles on its size a moment after it is drawn.
  if (isFramed) frameFitting = setTimeout(fitFrame, 120);
};
new MutationObserver(showFrame).observe(document.body, { childList: true, subtree: true, attributeFilter: ["height"] });
addEventListener("resize", () => {
  frameZoom = 1;
  document.documentElement.style.removeProperty("--frame-zoom");
  showFrame();
});
showFrame();
