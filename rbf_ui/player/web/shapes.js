// Painters for layers of lines, marks and labels.
import { clamp } from "./dom.js";
import { asides, each, extent, place, read } from "./pens.js";
import { shapeOf, textAt } from "./tracks.js";

const THINNEST_LINK = 0.35;
const corners = (count, turn, radius) =>
  Array.from({ length: count }, (_, at) => {
    const angle = 2 * Math.PI * (at / count + turn);
    return [radius(at) * Math.sin(angle), -radius(at) * Math.cos(angle)];
  });
// Plotly's symbols, for a radius of 1.
const OUTLINES = {
  square: corners(4, 1 / 8, () => Math.SQRT2),
  diamond: corners(4, 0, () => 1.3),
  "triangle-up": corners(3, 0, () => 1.2),
  star: corners(10, 0, (at) => (at % 2 ? 0.55 : 1.4)),
};

/** Start a path around one of Plotly's symbols. */
export function outline(context, symbol, left, top, radius) {
  context.beginPath();
  if (!OUTLINES[symbol]) return context.arc(left, top, radius, 0, 2 * Math.PI);
  for (const [x, y] of OUTLINES[symbol]) context.lineTo(left + radius * x, top + radius * y);
  context.closePath();
}

export function lines(context, layer, frame) {
  const { view, arrays } = frame;
  const [x, y, width] = read(layer, frame, "x", "y", "width");
  const length = shapeOf(layer.y, arrays).at(-1);
  each(context, layer, frame, Math.max(x.count, y.count) / length, (line, lit) => {
    if (width(line) <= 0) return;
    context.lineWidth = (width(line) + 1.5 * lit) * view.zoom;
    context.beginPath();
    for (let i = line * length; i < (line + 1) * length; i++) {
      context.lineTo(view.x(x(i)), view.y(y(i)));
    }
    context.stroke();
  });
}

export function links(context, layer, frame) {
  const { view } = frame;
  const [x, y, weight, scale] = read(layer, frame, "x", "y", "weight", "scale");
  each(context, layer, frame, Math.max(x.count, y.count) / 2, (link, lit) => {
    const [x0, x1] = [view.x(x(2 * link)), view.x(x(2 * link + 1))];
    const [y0, y1] = [view.y(y(2 * link)), view.y(y(2 * link + 1))];
    const width = Math.max(lit ? 1 : THINNEST_LINK, Math.abs(weight(link)) * scale(link));
    context.lineWidth = width * view.zoom;
    context.setLineDash(weight(link) < 0 ? [4 + width, 3 + width / 2] : []);
    if (weight(link) < 0 && !lit) context.globalAlpha *= 0.6;
    context.beginPath();
    context.moveTo(x0, y0);
    const [from, to] = layer.bend?.map(view.x) ?? [x0, x1];
    context.lineTo(from, y0);
    context.bezierCurveTo((from + to) / 2, y0, (from + to) / 2, y1, to, y1);
    context.lineTo(x1, y1);
    context.stroke();
  });
}

export function rings(context, layer, frame) {
  const { view } = frame;
  const [x, y, rx, ry, width] = read(layer, frame, "x", "y", "rx", "ry", "width");
  each(context, layer, frame, x.count, (ring, lit) => {
    const radii = extent(view, rx(ring), ry(ring));
    context.lineWidth = (width(ring) + 1.2 * lit) * view.zoom;
    context.beginPath();
    context.ellipse(...place(layer, ring, x, y, frame), ...radii, 0, 0, 2 * Math.PI);
    context.stroke();
  });
}

/** Every shape's place. */
export function places(layer, frame) {
  const [x, y] = read(layer, frame, "x", "y");
  const length = layer.texts?.length ?? Math.max(x.count, y.count);
  return Array.from({ length }, (_, shape) => place(layer, shape, x, y, frame));
}

/** For each place, `asides` if the layer asks for them. */
const spread = (layer, all, step) => (layer.apart ? asides(all, step / 3) : all.map(() => [0, 0]));

export function marks(context, layer, frame) {
  const size = layer.size * frame.view.zoom;
  const all = places(layer, frame);
  const moved = spread(layer, all, size);
  each(context, layer, frame, all.length, (mark, lit, color) => {
    const [left, top] = [all[mark][0] + 1.1 * size * moved[mark][0], all[mark][1]];
    const radius = (lit ? 0.7 : 0.5) * size;
    if (!layer.cross) {
      outline(context, layer.symbols[color % layer.symbols.length], left, top, radius);
      return context.fill();
    }
    context.lineWidth = radius / 2.5;
    context.beginPath();
    for (const tilt of [-radius, radius]) {
      context.moveTo(left - radius, top - tilt);
      context.lineTo(left + radius, top + tilt);
    }
    context.stroke();
  });
}

export function bars(context, layer, frame) {
  const { view } = frame;
  const [x, height, base] = read(layer, frame, "x", "height", "base");
  each(context, layer, frame, Math.max(x.count, height.count), (bar) => {
    const [left, right] = [-0.5, 0.5].map((side) => view.x(x(bar) + side * layer.width));
    const [foot, head] = [view.y(base(bar)), view.y(base(bar) + height(bar))];
    context.fillRect(left, foot, right - left, Math.abs(head - foot) < 1 ? -1 : head - foot);
  });
}

export function labels(context, layer, frame) {
  const { view, theme } = frame;
  const { size } = theme;
  const all = places(layer, frame);
  const moved = spread(layer, all, size);
  const font = `${size}px ${theme.font}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
  each(context, layer, frame, layer.texts.length, (label) => {
    const [text, [x, y]] = [textAt(layer.texts[label], frame.position), all[label]];
    const outside = Math.max(view.left - x, x - view.right, view.top - y, y - view.bottom) > 1;
    if (!text || outside) return;
    const half = context.measureText(text).width / 2 + 0.15 * size;
    const left = clamp(x + layer.shift[0] * size, view.left + half, view.right - half);
    // A stack of labels stays within the axes as one.
    const [aside, reach] = moved[label].map((steps) => 1.2 * size * steps);
    const edge = reach + 0.6 * size;
    const top = aside + clamp(y - layer.shift[1] * size, view.top + edge, view.bottom - edge);
    context.fillStyle = theme.paper;
    if (layer.patch) context.fillRect(left - half, top - 0.6 * size, 2 * half, 1.15 * size);
    context.fillStyle = context.strokeStyle;
    context.fillText(text, left, top);
  });
}

/** Hide what lies right of x, so that curves that were drawn once seem to grow. */
export function curtain(context, layer, frame) {
  const { view, theme } = frame;
  const left = view.x(read(layer, frame, "x")[0](0)) + 1;
  context.fillStyle = theme.paper;
  context.fillRect(left, view.top, view.right - left, view.height);
}
