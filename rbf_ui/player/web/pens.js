// What all layers of shapes share: their properties, colors, and the item that is lit.
import { sample } from "./tracks.js";

const DIMMED = 0.16;

/** Give each named property as a function of the shape's number; short arrays repeat. */
export function read(layer, { arrays, position }, ...names) {
  return names.map((name) => {
    const values = sample(layer[name], arrays, position);
    return Object.assign((shape) => values[shape % values.length], { count: values.length });
  });
}

/** How opaque a shape of `item` is while `lit` is lit. */
export function opacityOf({ opacity, reveal }, item, lit) {
  if (item === lit) return 1;
  if (reveal) return 0;
  return lit === null || item < 0 ? opacity : DIMMED * opacity;
}

/** Set the pen for each shape that shows, and call `draw(shape, isLit, color)`. Lit ones go last. */
export function each(context, layer, frame, count, draw) {
  const [color, item] = read(layer, frame, "color", "items");
  const one = (shape) => {
    const opacity = opacityOf(layer, item(shape), frame.lit) * (frame.dim ?? 1);
    if (color(shape) < 0 || !opacity) return;
    const pick = Math.round(color(shape)) % layer.colors.length;
    context.globalAlpha = opacity;
    context.strokeStyle = context.fillStyle = frame.theme.color(layer.colors[pick]);
    draw(shape, item(shape) === frame.lit, pick);
  };
  if (frame.only !== undefined) return one(frame.only);
  const lit = [];
  for (let shape = 0; shape < count; shape++) {
    if (item(shape) === frame.lit) lit.push(shape);
    else one(shape);
  }
  lit.forEach(one);
}

/** Where a shape is in pixels. One that is tied to a handle follows it while it is dragged. */
export function place(layer, shape, x, y, { view, held }) {
  const follows = held && held.name === layer.follows && held.index === shape;
  return follows ? [view.x(held.x), view.y(held.y)] : [view.x(x(shape)), view.y(y(shape))];
}

/** Lengths in data units, as pixels. */
export const extent = (view, across, up) => [view.x(across) - view.x(0), view.y(0) - view.y(up)];

/** So that places within `near` pixels all show: the steps that each moves, and its crowd's most. */
export function asides(places, near) {
  const together = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < near;
  return places.map((own) => {
    const crowd = places.filter((other) => together(own, other));
    const most = (crowd.length - 1) / 2;
    return [crowd.indexOf(own) - most, most];
  });
}
