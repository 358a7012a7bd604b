// The parts of a plot that can be pointed at, and what they say.
// A spot is { item, at: [x, y] in pixels, tip(), distance(x, y) }. Within 1 it is hit.
import { extent, read } from "./pens.js";
import { places } from "./shapes.js";
import { frameAt, sample, shapeOf, textAt } from "./tracks.js";
import { sideOf } from "./washes.js";

const [ORDINAL, NUMBER] = ["\ue000", "\ue001"]; // as in layers.py
const NEAR_POINT = 13;
const NEAR_LINE = 4;

/** A number in the style of the numbers that Python writes. */
export function spelled(value, digits = 3) {
  const size = Math.abs(value);
  let text = String(Number(value.toPrecision(digits)));
  if (size >= 999.5) text = Math.round(value).toLocaleString("en-US");
  if (value && (size < 1e-3 || size >= 1e5)) {
    const [front, power] = value.toExponential(digits - 2).split("e");
    const raised = String(Number(power)).replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[sign] ?? "⁻");
    text = `${front}×10${raised}`;
  }
  return text.replace("-", "−");
}

/** One shape's text. Its numbers are those of a real frame, never a blend of two. */
export function tipOf(tips, shape, item, { arrays, position }) {
  if (!tips) return "";
  const text = textAt(tips.texts[shape % tips.texts.length], position);
  const numbers = sample(tips.numbers, arrays, frameAt(position));
  let next = shape * (text.split(NUMBER).length - 1);
  return text
    .replaceAll(ORDINAL, item + 1)
    .replaceAll(NUMBER, () => spelled(numbers[next++ % numbers.length]));
}

const around = (at, reach) => ({
  at,
  distance: (x, y) => Math.hypot(x - at[0], y - at[1]) / reach,
});

/** Hit anywhere inside, and the better the nearer to its middle. */
const within = (at, across, up) => ({
  at,
  distance: (x, y) => Math.max(Math.abs(x - at[0]) / across, Math.abs(y - at[1]) / up),
});

/** A line is hit less well than any point that is hit, so that points win. */
const along = (at, pixelsFrom) => ({
  at,
  distance: (x, y) => 0.9 + (0.1 * pixelsFrom(x, y)) / NEAR_LINE,
});

function fromSegment([x0, y0], [x1, y1], x, y) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = Math.max(
    0,
    Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)),
  );
  return Math.hypot(x - x0 - share * dx, y - y0 - share * dy);
}

const GEOMETRY = {
  marks: (layer, frame) => places(layer, frame).map((at) => around(at, NEAR_POINT)),
  labels(layer, frame) {
    const [right, up] = layer.shift.map((ems) => ems * frame.theme.size);
    return places(layer, frame).map(([x, y]) => around([x + right, y - up], NEAR_POINT));
  },
  tiles(layer, frame) {
    const reach = 0.62 * sideOf(layer, frame.view);
    return places(layer, frame).map((at) => within(at, reach, reach));
  },
  rings(layer, frame) {
    const [rx, ry] = read(layer, frame, "rx", "ry");
    return places(layer, frame).map((at, ring) => {
      const [across, up] = extent(frame.view, rx(ring), ry(ring));
      const off = (x, y) => Math.hypot((x - at[0]) / across, (y - at[1]) / up) - 1;
      return { ...along(at, (x, y) => Math.abs(off(x, y)) * Math.min(across, up)), radius: up };
    });
  },
  bars(layer, frame) {
    const { view } = frame;
    const [x, height, base] = read(layer, frame, "x", "height", "base");
    return Array.from({ length: Math.max(x.count, height.count) }, (_, bar) => {
      const [foot, head] = [view.y(base(bar)), view.y(base(bar) + height(bar))];
      const reach = [extent(view, 0.62 * layer.width, 0)[0], Math.abs(head - foot) / 2 + 20];
      return within([view.x(x(bar)), (foot + head) / 2], ...reach);
    });
  },
  lines(layer, frame) {
    const [x, y, width] = read(layer, frame, "x", "y", "width");
    const length = shapeOf(layer.y, frame.arrays).at(-1);
    return Array.from({ length: Math.max(x.count, y.count) / length }, (_, line) => {
      const pixel = (i) => [frame.view.x(x(line * length + i)), frame.view.y(y(line * length + i))];
      const gaps = (left, top) =>
        Array.from({ length: length - 1 }, (_, i) =>
          fromSegment(pixel(i), pixel(i + 1), left, top),
        );
      return width(line) > 0 && along(pixel(length >> 1), (...at) => Math.min(...gaps(...at)));
    });
  },
};

/** The spots of all layers of shapes that have items or tips. */
export function spotsOf(layers, frame) {
  return layers.flatMap((layer) => {
    if (!GEOMETRY[layer.kind] || layer.reveal || (layer.items === -1 && !layer.tips)) return [];
    const [items, color] = read(layer, frame, "items", "color");
    return GEOMETRY[layer.kind](layer, frame).flatMap((spot, shape) => {
      const tip = (now) => tipOf(layer.tips, shape, items(shape), now);
      return spot && color(shape) >= 0
        ? { ...spot, item: items(shape), tip, told: !!layer.tips }
        : [];
    });
  });
}

/** The spot of one cell of a matrix. */
export function cellSpot(layer, row, column, frame) {
  const [rows, columns] = shapeOf(layer.values, frame.arrays).slice(-2);
  if (row < 0 || row >= rows || column < 0 || column >= columns) return null;
  const [x0, x1, y0, y1] = layer.box;
  const at = [
    frame.view.x(x0 + ((column + 0.5) / columns) * (x1 - x0)),
    frame.view.y(y0 + ((row + 0.5) / rows) * (y1 - y0)),
  ];
  const tip = ({ arrays, position }) => {
    const value = sample(layer.values, arrays, frameAt(position))[row * columns + column];
    return `${layer.rows[row]}, ${layer.columns[column]}: ${spelled(value, 4)}`;
  };
  return { at, item: read(layer, frame, "items")[0](column), tip, cell: { layer, row, column } };
}

/** What lies under the pointer, if anything. */
export function spotAt(layers, frame, x, y) {
  let [best, least] = [null, 1];
  for (const spot of spotsOf(layers, frame)) {
    const distance = spot.distance(x, y) - 0.05 * spot.told;
    if (distance <= least) [best, least] = [spot, distance];
  }
  const matrix = layers.find((layer) => layer.kind === "cells");
  if (best || !matrix) return best;
  const [rows, columns] = shapeOf(matrix.values, frame.arrays).slice(-2);
  const [x0, x1, y0, y1] = matrix.box.map((end, at) => frame.view[at < 2 ? "x" : "y"](end));
  const [row, column] = [(rows * (y - y0)) / (y1 - y0), (columns * (x - x0)) / (x1 - x0)];
  return cellSpot(matrix, Math.floor(row), Math.floor(column), frame);
}
