// Painters for what moves. A canvas redraws these in a fraction of the time that a plot takes.
import { shade, surface } from "./images.js";
import { sample, shapeOf } from "./tracks.js";

/** Give each named property as a function of the item's number; short arrays repeat. */
function read(layer, { arrays, position }, ...names) {
  return names.map((name) => {
    const values = sample(layer[name], arrays, position);
    return Object.assign((item) => values[item % values.length], { count: values.length });
  });
}

/** Set the pen for one item. A negative color number hides the item. */
function pick(context, layer, number, theme) {
  if (number < 0) return false;
  const color = layer.colors[Math.round(number) % layer.colors.length];
  context.strokeStyle = context.fillStyle = theme.color(color);
  return true;
}

/** Where an item is in pixels. One that is tied to a handle follows it while it is dragged. */
function place(layer, item, x, y, { view, held }) {
  const follows = held && held.name === layer.follows && held.index === item;
  return follows ? [view.x(held.x), view.y(held.y)] : [view.x(x(item)), view.y(y(item))];
}

function lines(context, layer, frame) {
  const { view, theme, arrays } = frame;
  const [x, y, width, color] = read(layer, frame, "x", "y", "width", "color");
  const length = shapeOf(layer.y, arrays).at(-1);
  for (let line = 0; line < Math.max(x.count, y.count) / length; line++) {
    if (width(line) <= 0 || !pick(context, layer, color(line), theme)) continue;
    context.lineWidth = width(line) * view.zoom;
    context.beginPath();
    for (let i = line * length; i < (line + 1) * length; i++) {
      context.lineTo(view.x(x(i)), view.y(y(i)));
    }
    context.stroke();
  }
}

function rings(context, layer, frame) {
  const { view, theme } = frame;
  const [x, y, rx, ry, color] = read(layer, frame, "x", "y", "rx", "ry", "color");
  context.lineWidth = layer.width * view.zoom;
  for (let ring = 0; ring < x.count; ring++) {
    if (!pick(context, layer, color(ring), theme)) continue;
    const radii = [view.x(rx(ring)) - view.x(0), view.y(0) - view.y(ry(ring))];
    context.beginPath();
    context.ellipse(...place(layer, ring, x, y, frame), ...radii, 0, 0, 2 * Math.PI);
    context.stroke();
  }
}

function marks(context, layer, frame) {
  const [x, y, color] = read(layer, frame, "x", "y", "color");
  const radius = (layer.size * frame.view.zoom) / 2;
  context.lineWidth = radius / 2.5;
  for (let mark = 0; mark < x.count; mark++) {
    if (!pick(context, layer, color(mark), frame.theme)) continue;
    const [left, top] = place(layer, mark, x, y, frame);
    context.beginPath();
    if (layer.cross) {
      for (const tilt of [-radius, radius]) {
        context.moveTo(left - radius, top - tilt);
        context.lineTo(left + radius, top + tilt);
      }
      context.stroke();
    } else {
      context.arc(left, top, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

function labels(context, layer, frame) {
  const { size, font, ink, paper } = frame.theme;
  const [x, y] = read(layer, frame, "x", "y");
  Object.assign(context, {
    font: `${size}px ${font}`,
    textAlign: "center",
    textBaseline: "middle",
  });
  layer.texts.forEach((text, item) => {
    const at = place(layer, item, x, y, frame);
    const [left, top] = [at[0] + layer.shift[0] * size, at[1] - layer.shift[1] * size];
    const width = context.measureText(text).width + 0.3 * size;
    context.fillStyle = paper;
    context.fillRect(left - width / 2, top - 0.6 * size, width, 1.15 * size);
    context.fillStyle = ink;
    context.fillText(text, left, top);
  });
}

/** Hide what lies right of x, so that curves that were drawn once seem to grow. */
function curtain(context, layer, frame) {
  const { view, theme } = frame;
  const left = view.x(read(layer, frame, "x")[0](0)) + 1;
  context.fillStyle = theme.paper;
  context.fillRect(left, view.top, view.left + view.width - left, view.height);
}

const PAINTERS = { lines, rings, marks, labels, curtain, shade, surface };

/** Repaint a canvas with its layers, clipped to the plot's axes. */
export function paint(canvas, layers, frame) {
  const context = canvas.getContext("2d");
  const { left, top, width, height, density } = frame.view;
  context.reset();
  context.scale(density, density);
  context.rect(left, top, width, height);
  context.clip();
  for (const layer of layers) {
    context.save();
    context.globalAlpha = layer.opacity ?? 1;
    context.lineJoin = "bevel";
    context.setLineDash(layer.dashed ? [6, 4] : []);
    PAINTERS[layer.kind](context, layer, frame);
    context.restore();
  }
}
