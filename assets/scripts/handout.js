// A handout's charts are drawn again by Vega, for their tooltips and their dial. The SVG that Python
// drew stays for printing, and for a reader who has scripts turned off.
const drawLive = async (chart) => {
  const spec = JSON.parse(chart.dataset.spec);
  // A chart inside a closed <details> has no width yet.
  if (chart.closest("[data-linked]") || chart.clientWidth < spec.width) spec.width = chart.clientWidth || spec.width;
  const live = Object.assign(document.createElement("div"), { className: "live" });
  // `ast` interprets Vega's expressions, because the handout's security policy forbids eval.
  await vegaEmbed(live, spec, { actions: false, renderer: "svg", ast: true });
  chart.append(live);
};
document.querySelectorAll("[data-spec]").forEach(drawLive);

// Editing a picture needs the server, so those controls are turned off.
document.querySelectorAll(".answer :is(button, select)").forEach((control) => (control.disabled = true));
document.querySelector(".dragged button")?.addEventListener("click", () => location.reload());
