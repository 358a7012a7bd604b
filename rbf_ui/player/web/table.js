// A table whose cells may change with the frame.
import { element, setText } from "./dom.js";
import { frameAt, textAt } from "./tracks.js";

export class Table {
  root = element("div", { class: "rbf-table", role: "group", tabindex: 0 });

  set({ title, header, rows, note }) {
    this.cells = [];
    this.frame = null;
    const cell = (tag, texts, attributes = {}) => {
      this.cells.push([element(tag, attributes), texts]);
      return this.cells.at(-1)[0];
    };
    const head = element("tr", {}, ...header.map((name) => cell("th", name, { scope: "col" })));
    const body = rows.map((row) => element("tr", {}, ...row.map((texts) => cell("td", texts))));
    this.root.ariaLabel = textAt(title, 0);
    this.root.replaceChildren(
      cell("div", title, { class: "rbf-title" }),
      element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)),
      cell("p", note),
    );
  }

  label(position) {
    if (this.frame === frameAt(position)) return;
    this.frame = frameAt(position);
    for (const [node, texts] of this.cells) setText(node, textAt(texts, position));
  }

  show(position) {
    this.label(position);
  }

  measure() {}

  draw() {}

  destroy() {
    this.root.remove();
  }
}
