/** Build an element. Strings among the children become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Editing the text node in place spares the browser a pass over the page's styles. */
export function setText(node, text) {
  if (!node.firstChild) node.append(text);
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Right and down, for each arrow key. */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Where a pointer event is, from the corner of `box`. */
export function pixelIn(box, { clientX, clientY }) {
  const { left, top } = box.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** The colors and type in force on `node`. `color` resolves names such as "var(--ink)". */
export function themeOf(node) {
  const style = getComputedStyle(node);
  const ink = style.getPropertyValue("--ink").trim();
  const paper = style.getPropertyValue("--paper").trim();
  const named = { "var(--ink)": ink, "var(--paper)": paper };
  return {
    ink,
    paper,
    font: style.fontFamily,
    size: parseFloat(style.fontSize),
    color: (name) => named[name] ?? name,
  };
}
