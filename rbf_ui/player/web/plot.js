// A Plotly figure between two canvases, with a title, a legend and pointer input.
import { element, setText } from "./dom.js";
import { paint, repaint } from "./layers.js";
import { draft, isDraftable } from "./draft.js";
import { Handles } from "./handles.js";
import { Pad } from "./pointer.js";
import { Spotlight } from "./spotlight.js";
import { differs, textAt } from "./tracks.js";
import { viewOf } from "./view.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };

const started = new Set(["scatter"]);

/** Start plotly.js's kinds of chart in their order, as far as these traces need. See scripts.py. */
function startCharts(Plotly, traces) {
  while (Plotly.unregistered?.length && traces.some(({ type }) => !started.has(type))) {
    const chart = Plotly.unregistered.shift()();
    Plotly.register(chart);
    started.add(chart.name);
  }
}

function keyOf({ symbol, color, text, stroke, ramp }) {
  const sign = element("b", { "aria-hidden": true }, ramp.length ? "" : symbol);
  sign.style.color = color;
  if (stroke) sign.style.borderTop = `${stroke === "dashed" ? 2 : 3}px ${stroke}`;
  if (!ramp.length) return element("span", {}, sign, text);
  Object.assign(sign, { className: "rbf-ramp" }).style.background =
    `linear-gradient(90deg, ${ramp})`;
  return element("span", {}, symbol, sign, text);
}

/** Whether a figure would show nothing at all, which needs no Plotly. */
const isBlank = ({ data, layout }) =>
  !data.length &&
  !layout.annotations?.length &&
  layout.xaxis?.visible === false &&
  layout.yaxis?.visible === false;

export class Plot {
  lit = null;

  /** `outbox` takes events to Python; `onLight` tells all panels of an item, or null. */
  constructor(outbox, onLight) {
    Object.assign(this, { outbox, onLight });
    this.title = element("div", { class: "rbf-title" });
    this.legend = element("div", { class: "rbf-legend" });
    this.graph = element("div", { class: "rbf-graph", role: "img" });
    this.canvases = { under: element("canvas"), over: element("canvas", { class: "rbf-over" }) };
    this.box = element("div", { class: "rbf-box" });
    this.standIn = element("canvas", { class: "rbf-draft", hidden: "" });
    this.box.append(this.canvases.under, this.standIn, this.graph, this.canvases.over);
    this.pad = new Pad(this.box, this);
    this.handles = new Handles(this.box, this);
    this.spotlight = new Spotlight(this.box, this, onLight);
    const head = element("div", { class: "rbf-head" }, this.title, this.legend);
    this.root = element("div", { class: "rbf-plot" }, head, this.box);
  }

  /** Take a new description. Nothing is measured here, so all panels share one layout pass. */
  set(spec, arrays, theme) {
    Object.assign(this, { spec, arrays, theme });
    this.root.classList.toggle("rbf-square", spec.square);
    this.root.classList.toggle("rbf-thumbnail", spec.thumbnail);
    this.root.style.setProperty(
      "--aspect",
      (spec.x.high - spec.x.low) / (spec.y.high - spec.y.low),
    );
    this.graph.ariaLabel = spec.alt;
    this.legend.replaceChildren(...spec.legend.map(keyOf));
  }

  /** All that painters need to know. */
  get frame() {
    const { view, arrays, theme, position, lit } = this;
    return { view, arrays, theme, position, lit, held: this.handles.held };
  }

  get layers() {
    return [...this.spec.under, ...this.spec.over];
  }

  /** Whether the box has changed its size since it was measured. */
  get resized() {
    const { boxWidth, boxHeight } = this.view ?? {};
    return boxWidth !== this.box.clientWidth || boxHeight !== this.box.clientHeight;
  }

  measure() {
    this.view = viewOf(this.spec, this.box.clientWidth, this.box.clientHeight, this.theme.size);
  }

  /** A draft of the figure stands in without `Plotly`, and if it will do while a hand is `passing`. */
  draw(Plotly, passing) {
    const { spec, view, theme } = this;
    for (const [name, canvas] of Object.entries(this.canvases)) this.fit(canvas, spec[name].length);
    this.pad.update(spec);
    this.handles.update(spec);
    this.paint();
    this.spotlight.update();

    const font = { family: theme.font, size: "var(--font-size)", color: theme.ink };
    const margin = { ...view.margin, autoexpand: false };
    const size = { width: view.boxWidth, height: view.boxHeight };
    const layout = { ...spec.figure.layout, ...size, margin, font };
    // Arrays are named by their content, so equal text means an equal figure, which is left alone.
    this.text = JSON.stringify({ data: spec.figure.data, layout });
    // Curves that grow have no tooltips, and their axes change with every run: a draft is enough.
    const bare = !spec.figure.data.length && spec.over.some(({ kind }) => kind === "curtain");
    const hurried = bare || (passing && this.text !== this.drawn);
    this.drafted = !Plotly || (hurried && isDraftable(spec.figure));
    this.fit(this.standIn, this.drafted);
    this.graph.style.opacity = this.drafted ? 0 : "";
    if (this.drafted) return repaint(this.standIn, view.density, (context) => this.draft(context));
    if (this.text === this.drawn || (isBlank(spec.figure) && !this.drawn)) return null;
    this.drawn = this.text;
    const { figure } = this;
    startCharts(Plotly, figure.data);
    return Plotly.react(this.graph, { ...figure, config: CONFIG });
  }

  fit(canvas, used) {
    const { boxWidth, boxHeight, density } = this.view;
    const [width, height] = [boxWidth, boxHeight].map((side) => Math.round(side * density));
    canvas.hidden = !used;
    if (used && (canvas.width !== width || canvas.height !== height)) {
      Object.assign(canvas, { width, height });
    }
  }

  /** The figure with its arrays, and the theme's colors and sizes. */
  get figure() {
    return JSON.parse(this.text, (key, value) => this.revive(key, value));
  }

  draft(context) {
    draft(context, this.figure, this.frame);
  }

  revive(key, value) {
    if (key.endsWith("color") && typeof value === "string") return this.theme.color(value);
    if (key === "size" && value === "var(--font-size)") return this.theme.size * 0.93;
    if (key === "size" && typeof value === "number") return value * this.view.zoom;
    if (key === "line" && value.width) return { ...value, width: value.width * this.view.zoom };
    if (!value?.array) return value;
    const { values, shape } = this.arrays[value.array];
    if (key === "size") return values.map((size) => size * this.view.zoom);
    if (shape.length === 1) return values;
    const row = (_, i) => values.subarray(i * shape[1], (i + 1) * shape[1]);
    return Array.from({ length: shape[0] }, row);
  }

  label(position) {
    this.position = position;
    setText(this.title, textAt(this.spec.title, position));
  }

  show(position) {
    const before = this.position;
    this.label(position);
    this.paint((layer) => differs(layer, this.arrays, before, position));
    this.spotlight.label();
  }

  /** Light an item up, or none. `source` is what was pointed at, if the picture is to follow. */
  light(item, source) {
    const changed = item !== this.lit;
    this.lit = item;
    if (!source) return;
    if (source !== this.spotlight) this.spotlight.forget();
    if (changed) this.paint();
  }

  /** Repaint each canvas that has a layer that is `stale`. */
  paint(stale = () => true) {
    for (const [name, canvas] of Object.entries(this.canvases)) {
      const layers = this.spec[name];
      if (layers.some(stale)) {
        repaint(canvas, this.view.density, (context) => paint(context, layers, this.frame));
      }
    }
  }

  destroy(Plotly) {
    Plotly?.purge(this.graph);
    this.root.remove();
  }
}
