// Painters for layers that are grids of values. Row 0 of a grid is its lowest y.
import { opacityOf, read } from "./pens.js";
import { sample, shapeOf } from "./tracks.js";

let scratch;
export const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** Draw the pixels as the box's cells, or smoothly with the outermost ones on its edges. */
export function stretch(context, view, image, { box: [x0, x1, y0, y1], cells }) {
  const { width, height } = image;
  scratch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (scratch.canvas.width !== width || scratch.canvas.height !== height) {
    Object.assign(scratch.canvas, { width, height });
  }
  scratch.putImageData(image, 0, 0);
  context.save();
  context.translate(view.x(x0), view.y(y0));
  context.scale(view.x(x1) - view.x(x0), view.y(y1) - view.y(y0));
  const inset = cells ? 0 : 0.5;
  context.imageSmoothingEnabled = !cells;
  context.drawImage(
    scratch.canvas,
    inset,
    inset,
    width - 2 * inset,
    height - 2 * inset,
    0,
    0,
    1,
    1,
  );
  context.restore();
}

/** An image of one color, at the opacities that the bytes give. */
export function tinted(strength, width, color) {
  const [image, [red, green, blue]] = [new ImageData(width, strength.length / width), rgb(color)];
  const pixels = image.data;
  for (let i = 0; i < strength.length; i++) {
    pixels[4 * i] = red;
    pixels[4 * i + 1] = green;
    pixels[4 * i + 2] = blue;
    pixels[4 * i + 3] = strength[i];
  }
  return image;
}

/** One color whose strength varies over a box. */
export function shade(context, layer, { view, arrays, position }) {
  const width = shapeOf(layer.strength, arrays).at(-1);
  stretch(
    context,
    view,
    tinted(sample(layer.strength, arrays, position), width, layer.color),
    layer,
  );
}

/** A matrix. While an item is lit, the columns of the others are dimmed. */
export function cells(context, layer, frame) {
  const [values, items] = read(layer, frame, "values", "items");
  const width = shapeOf(layer.values, frame.arrays).at(-1);
  const strength = Uint8ClampedArray.from({ length: values.count }, (_, i) => {
    const depth = 10 + (245 * Math.abs(values(i))) / layer.high;
    return depth * Math.sqrt(opacityOf({ opacity: 1 }, items(i % width), frame.lit));
  });
  const { view } = frame;
  stretch(context, view, tinted(strength, width, layer.color), { box: layer.box, cells: true });
  const [x0, x1, y0, y1] = layer.box;
  context.strokeStyle = frame.theme.ink;
  for (let column = 0; column < width; column++) {
    if (items(column) !== frame.lit) continue;
    const [left, right] = [column, column + 1].map((at) => view.x(x0 + ((x1 - x0) * at) / width));
    context.strokeRect(left, view.y(y0), right - left, view.y(y1) - view.y(y0));
  }
}

/** The red, green and blue at a share of the way through a list of them. */
export function between(colors, share) {
  const place = Math.max(0, Math.min(1, share)) * (colors.length - 1);
  const [from, to] = [colors[Math.floor(place)], colors[Math.ceil(place)]];
  return from.map((value, channel) => value + (place % 1) * (to[channel] - value));
}

/** Values as the colors of a scale. */
export function heat(context, layer, { view, arrays, position }) {
  const [height, width] = shapeOf(layer.levels, arrays).slice(-2);
  const colors = layer.colors.map(rgb);
  const scale = Array.from({ length: 256 }, (_, level) => [...between(colors, level / 255), 255]);
  const image = new ImageData(width, height);
  sample(layer.levels, arrays, position).forEach((level, i) => {
    image.data.set(scale[Math.round(level)], 4 * i);
  });
  stretch(context, view, image, layer);
}
