// Charts bind a parameter to this input, and draw the stop whose value it holds. It must be there
// before the first chart, so a page does not wait for its other scripts to make it.
if (!document.getElementById("dial-value")) {
  document.body.append(Object.assign(document.createElement("input"), { id: "dial-value", hidden: true }));
}
