// A table whose cells may change with the frame, and whose rows and cells may belong to items.
import { element, setText } from "./dom.js";
import { frameAt, textAt } from "./tracks.js";

const TYPE_SIZES = ["0.93em", "0.86em", "0.8em", "0.74em"];

export class Table {
  root = element("div", { class: "rbf-table", role: "group", tabindex: 0 });

  /** `light` tells all panels of an item, or null. */
  constructor(light) {
    const point = ({ target }) => {
      const item = target.closest("[data-item]")?.dataset.item;
      light(item === undefined ? null : Number(item), this);
    };
    this.root.onpointerover = point;
    this.root.addEventListener("focusin", point);
    this.root.addEventListener("focusout", () => light(null, this));
    this.root.onpointerleave = (event) => event.pointerType !== "touch" && light(null, this);
    this.root.onkeydown = (event) => this.onKey(event);
  }

  set({ title, header, rows, note, items, totals }) {
    const focused = this.parts?.indexOf(document.activeElement) ?? -1;
    Object.assign(this, { cells: [], parts: [], frame: null });
    const owned = (node, item = -1) => {
      if (item < 0) return node;
      Object.assign(node, { tabIndex: -1 }).dataset.item = item;
      this.parts.push(node);
      return node;
    };
    const cell = (tag, content, attributes = {}) => {
      const node = owned(element(tag, attributes), content.item);
      if (content.color) node.style.color = content.color;
      this.cells.push([node, content.text ?? content]);
      return node;
    };
    const head = element("tr", {}, ...header.map((name) => cell("th", name, { scope: "col" })));
    const body = rows.map((row, at) => {
      const line = element("tr", at >= rows.length - totals ? { class: "rbf-total" } : {});
      owned(line, items[at]).append(...row.map((content) => cell("td", content)));
      return line;
    });
    const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
    this.root.ariaLabel = textAt(title, 0);
    this.root.replaceChildren(cell("div", title, { class: "rbf-title" }), table, cell("p", note));
    this.parts[focused]?.focus({ preventScroll: true });
  }

  /** ↑ and ↓ go through the rows and cells that belong to items. */
  onKey(event) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const next = by && this.parts[this.parts.indexOf(event.target) + by];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  light(item) {
    for (const node of this.parts) {
      node.classList.toggle("rbf-lit", Number(node.dataset.item) === item);
      node.classList.toggle("rbf-dimmed", item !== null && Number(node.dataset.item) !== item);
    }
  }

  label(position) {
    if (this.frame === frameAt(position)) return;
    this.frame = frameAt(position);
    for (const [node, texts] of this.cells) setText(node, textAt(texts, position));
  }

  show(position) {
    this.label(position);
  }

  get box() {
    return this.root;
  }

  get resized() {
    return this.width !== this.root.offsetWidth;
  }

  /**
   * A table that is too large takes a whole row if it can, and then smaller type. Only one that is
   * still too large scrolls, unless the stage `mayGrow`, as it may in a saved file.
   */
  fitIn(stage, mayGrow) {
    const { root } = this;
    const wide = () => root.scrollWidth > root.clientWidth + 1;
    const excess = () => root.scrollHeight - root.clientHeight - 1;
    const shrinkWhile = (tooLarge) =>
      TYPE_SIZES.some((size) => !tooLarge() || void (root.style.fontSize = size));
    root.style.fontSize = "";
    root.classList.remove("rbf-wide");
    if (wide()) root.classList.add("rbf-wide");
    shrinkWhile(() => wide() || excess() > 0);
    if (excess() <= 0) return;
    root.style.fontSize = "";
    shrinkWhile(wide);
    for (let tries = 0; mayGrow && excess() > 0 && tries < 8; tries++) {
      stage.style.minHeight = `${stage.offsetHeight + 2 * excess()}px`;
    }
  }

  measure() {
    this.width = this.root.offsetWidth;
  }

  draw() {}

  destroy() {
    this.root.remove();
  }
}
