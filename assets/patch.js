// Brings shown HTML up to date by changing only the nodes that differ.
// The server escapes visitors' text. As a second guard, nothing is copied that could run or fetch.
const TAGS = new Set("b bdi br del div em h2 h3 i p section small span sub sup table tbody td th thead tr var".split(" "));
const ATTRIBUTES = /^(class|dir|role|tabindex|title|aria-[a-z]+|data-[a-z]+)$/;
const PLAIN_STYLE = /^[\w\s:;%./-]*$/;

const isCopied = (node) => node.nodeType === Node.TEXT_NODE || TAGS.has(node.localName);
const isSafe = ({ name, value }) => (name === "style" ? PLAIN_STYLE.test(value) : ATTRIBUTES.test(name));

const patchAttributes = (shown, wanted) => {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const attribute of wanted.attributes) {
    const { name, value } = attribute;
    if (shown.getAttribute(name) !== value && isSafe(attribute)) shown.setAttribute(name, value);
  }
};

const patch = (shown, wanted) => {
  if (wanted.nodeType === Node.TEXT_NODE) {
    shown.data = wanted.data;
  } else {
    patchAttributes(shown, wanted);
    patchChildren(shown, wanted);
  }
  return shown;
};

const blankLike = (node) => (node.localName ? document.createElement(node.localName) : new Text());

const patchChildren = (shown, wanted) => {
  let old = shown.firstChild;
  for (let node = wanted.firstChild; node; node = node.nextSibling) {
    if (!isCopied(node)) continue;
    const next = old?.nextSibling;
    if (!old) shown.append(patch(blankLike(node), node));
    else if (old.nodeName !== node.nodeName) old.replaceWith(patch(blankLike(node), node));
    else if (!old.isEqualNode(node)) patch(old, node);
    old = next;
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
};

export default ({ parentElement, data }) => {
  // What a template holds is inert.
  const template = Object.assign(document.createElement("template"), { innerHTML: data.html });
  patchChildren(parentElement.querySelector(".stHtml"), template.content);
};
