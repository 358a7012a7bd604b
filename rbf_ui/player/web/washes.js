// Painters for soft patches of color, and for the small squares that show one each.
import { stretch, tinted } from "./images.js";
import { each, extent, place, read } from "./pens.js";
import { lines, places } from "./shapes.js";
import { sample, shapeOf } from "./tracks.js";
import { axisMaps } from "./view.js";

const SPRITE = 128; // pixels across
const SMALLEST = 4; // radius in pixels; a glow any smaller would vanish
const sprites = new Map();

/** A glow of one color, drawn once. */
function spriteOf(color, profile, arrays) {
  const key = color + profile.array;
  if (sprites.has(key)) return sprites.get(key);
  if (sprites.size > 100) sprites.clear();
  const { values } = arrays[profile.array];
  const strength = Uint8Array.from({ length: SPRITE * SPRITE }, (_, at) => {
    const [x, y] = [at % SPRITE, Math.floor(at / SPRITE)].map((it) => (2 * it + 1) / SPRITE - 1);
    return values[Math.round(Math.hypot(x, y) * (values.length - 1))] ?? 0;
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: SPRITE, height: SPRITE });
  canvas.getContext("2d").putImageData(tinted(strength, SPRITE, color), 0, 0);
  return sprites.set(key, canvas).get(key);
}

export function glows(context, layer, frame) {
  const [x, y, rx, ry, strength] = read(layer, frame, "x", "y", "rx", "ry", "strength");
  each(context, layer, frame, x.count, (glow, _, color) => {
    const [left, top] = place(layer, glow, x, y, frame);
    const [across, up] = extent(frame.view, rx(glow), ry(glow)).map((it) => Math.max(it, SMALLEST));
    const sprite = spriteOf(layer.colors[color], layer.profile, frame.arrays);
    context.globalAlpha *= strength(glow);
    context.drawImage(sprite, left - across, top - up, 2 * across, 2 * up);
  });
}

export function stamps(context, layer, frame) {
  const [count, height, width] = shapeOf(layer.pictures, frame.arrays).slice(-3);
  const [strength] = read(layer, frame, "strength");
  // Tiles ask for one stamp at a time, and all of them are blended at once.
  const all = (frame.pictures ??= new Map());
  if (!all.has(layer)) all.set(layer, sample(layer.pictures, frame.arrays, frame.position));
  each(context, layer, frame, count, (stamp, _, color) => {
    const bytes = all.get(layer).subarray(stamp * width * height, (stamp + 1) * width * height);
    context.globalAlpha *= strength(stamp);
    stretch(context, frame.view, tinted(bytes, width, layer.colors[color]), layer);
  });
}

/** The side of a layer's tiles, in pixels. */
export const sideOf = (layer, view) => Math.min(...extent(view, ...layer.room));

export function tiles(context, layer, frame) {
  const [all, side] = [places(layer, frame), sideOf(layer, frame.view)];
  const [x0, x1, y0, y1] = layer.box;
  const paintInside = { glows, stamps, lines }[layer.inside.kind];
  const inner = { ...frame, lit: null };
  each(context, layer, frame, all.length, (tile, lit) => {
    const size = lit ? Math.max(side, Math.min(2 * side, 44)) : side;
    const [left, top] = all[tile].map((pixel) => pixel - size / 2);
    const [x] = axisMaps({ low: x0, high: x1 }, left, size);
    const [y] = axisMaps({ low: y0, high: y1 }, top + size, -size);
    const view = { x, y, zoom: Math.min(frame.view.zoom, size / 30) };
    Object.assign(inner, { view, only: tile, dim: context.globalAlpha });
    context.save();
    context.beginPath();
    context.rect(left, top, size, size);
    context.clip();
    context.globalAlpha = 1;
    context.fillStyle = frame.theme.paper;
    context.fill();
    paintInside(context, layer.inside, inner);
    context.restore();
    context.lineWidth = lit ? 2.5 : Math.min(1.3, size / 20);
    context.strokeRect(left, top, size, size);
  });
}
