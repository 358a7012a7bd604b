// A Plotly figure between two canvases, with a title, a legend and pointer input.
import { element, setText } from "./dom.js";
import { paint, repaint } from "./layers.js";
import { Pointer } from "./pointer.js";
import { Spotlight } from "./spotlight.js";
import { moves, textAt } from "./tracks.js";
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

  /** `report` sends an event to Python; `onLight` tells all panels of an item, or null. */
  constructor(report, onLight) {
    Object.assign(this, { report, onLight });
    this.title = element("div", { class: "rbf-title" });
    this.legend = element("div", { class: "rbf-legend" });
    this.graph = element("div", { class: "rbf-graph", role: "img" });
    this.canvases = { under: element("canvas"), over: element("canvas", { class: "rbf-over" }) };
    this.box = element("div", { class: "rbf-box" });
    this.box.append(this.canvases.under, this.graph, this.canvases.over);
    this.pointer = new Pointer(this.box, this);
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
    return { view, arrays, theme, position, lit, held: this.pointer.held };
  }

  /** Whether the box has changed its size since it was measured. */
  get resized() {
    const { boxWidth, boxHeight } = this.view ?? {};
    return boxWidth !== this.box.clientWidth || boxHeight !== this.box.clientHeight;
  }

  measure() {
    this.view = viewOf(this.spec, this.box.clientWidth, this.box.clientHeight, this.theme.size);
  }

  draw(Plotly) {
    const { spec, view, theme } = this;
    const [width, height] = [view.boxWidth, view.boxHeight];
    for (const [name, canvas] of Object.entries(this.canvases)) {
      canvas.hidden = !spec[name].length;
      const size = [width, height].map((side) => Math.round(side * view.density));
      if (canvas.width !== size[0] || canvas.height !== size[1])
        [canvas.width, canvas.height] = size;
    }
    this.pointer.update(spec);
    this.paint(true);
    this.spotlight.update();
    if (!Plotly || (isBlank(spec.figure) && !this.drawn)) return null;

    const font = { family: theme.font, size: "var(--font-size)", color: theme.ink };
    const margin = { ...view.margin, autoexpand: false };
    const layout = { ...spec.figure.layout, width, height, margin, font };
    // Arrays are named by their content, so equal text means an equal figure, which is left alone.
    const text = JSON.stringify({ data: spec.figure.data, layout });
    if (text === this.drawn) return null;
    this.drawn = text;
    const figure = JSON.parse(text, (key, value) => this.revive(key, value));
    startCharts(Plotly, figure.data);
    return Plotly.react(this.graph, { ...figure, config: CONFIG });
  }

  revive(key, value) {
    if (key.endsWith("color") && typeof value === "string") return this.theme.color(value);
    if (key === "size" && value === "var(--font-size)") return this.theme.size * 0.93;
    if (key === "size" && typeof value === "number") return value * this.view.zoom;
    if (key === "line" && value.width) return { ...value, width: value.width * this.view.zoom };
    if (!value?.array) return value;
    const { values, shape } = this.arrays[value.array];
    if (shape.length === 1) return values;
    const row = (_, i) => values.subarray(i * shape[1], (i + 1) * shape[1]);
    return Array.from({ length: shape[0] }, row);
  }

  label(position) {
    this.position = position;
    setText(this.title, textAt(this.spec.title, position));
  }

  show(position) {
    this.label(position);
    this.paint(false);
    this.spotlight.label();
  }

  /** Light an item up, or none. `source` is what was pointed at, if the picture is to follow. */
  light(item, source) {
    const changed = item !== this.lit;
    this.lit = item;
    if (!source) return;
    if (source !== this.spotlight) this.spotlight.forget();
    if (changed) this.paint(true);
  }

  paint(stillLayersToo) {
    for (const [name, canvas] of Object.entries(this.canvases)) {
      const layers = this.spec[name];
      if (stillLayersToo ? layers.length : layers.some(moves)) {
        repaint(canvas, this.view.density, (context) => paint(context, layers, this.frame));
      }
    }
  }

  destroy(Plotly) {
    Plotly?.purge(this.graph);
    this.root.remove();
  }
}
