// Brings shown HTML up to date by changing only the nodes that differ.
// The server escapes visitors' text. As a second guard, what could run or fetch is refused.
const TAGS = /^(b|bdi|br|del|div|em|h2|h3|i|p|section|small|span|sub|sup|table|tbody|td|th|thead|tr|var)$/;
const ATTRIBUTES = /^(class|dir|role|style|tabindex|title|aria-[a-z]+|data-[a-z]+)$/;
const STYLES = /^[\w\s:;%./-]*$/;

const allowed = (kind, text) => {
  if (!kind.test(text)) throw new Error(`patch.js does not allow "${text}"`);
  return text;
};

const patchAttributes = (shown, wanted) => {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) === value) continue;
    shown.setAttribute(allowed(ATTRIBUTES, name), name === "style" ? allowed(STYLES, value) : value);
  }
};

const patchChildren = (shown, wanted) => {
  const olds = [...shown.childNodes];
  wanted.childNodes.forEach((node, i) => {
    if (!olds[i]) shown.append(copy(node));
    else if (olds[i].nodeName !== node.nodeName) olds[i].replaceWith(copy(node));
    else if (!olds[i].isEqualNode(node)) patch(olds[i], node);
  });
  olds.slice(wanted.childNodes.length).forEach((old) => old.remove());
};

const patch = (shown, wanted) => {
  if (wanted instanceof Text) return Object.assign(shown, { data: wanted.data });
  patchAttributes(shown, wanted);
  patchChildren(shown, wanted);
  return shown;
};

const copy = (node) =>
  patch(node instanceof Text ? new Text() : document.createElement(allowed(TAGS, node.localName)), node);

export default ({ parentElement, data }) => {
  // What a template holds is inert.
  const template = Object.assign(document.createElement("template"), { innerHTML: data.html });
  patchChildren(parentElement.querySelector(".stHtml"), template.content);
};
