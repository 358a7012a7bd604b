// Paints what moves. A canvas redraws it in a fraction of the time that a plot takes.
import { cells, heat, shade } from "./images.js";
import { bars, curtain, labels, lines, links, marks, rings } from "./shapes.js";
import { surface } from "./surface.js";
import { glows, stamps, tiles } from "./washes.js";

const PAINTERS = {
  ...{ lines, links, rings, marks, bars, labels, curtain },
  ...{ glows, stamps, tiles },
  ...{ shade, heat, cells, surface },
};
const BACKDROP = 0.22; // how much is left of a map while one item is revealed on it

/** Wipe a canvas, and have `draw` work on it in CSS pixels. */
export function repaint(canvas, density, draw) {
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.save();
  context.scale(density, density);
  draw(context);
  context.restore();
}

/** Paint layers, clipped to the plot's axes. */
export function paint(context, layers, frame) {
  const { left, top, width, height } = frame.view;
  const revealing = frame.lit !== null && layers.some((layer) => layer.reveal);
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
  for (const layer of layers) {
    context.save();
    context.globalAlpha = (layer.opacity ?? 1) * (revealing ? BACKDROP : 1);
    context.lineJoin = "bevel";
    context.setLineDash(layer.dashed ? [6, 4] : []);
    PAINTERS[layer.kind](context, layer, frame);
    context.restore();
  }
}
