import { clamp } from "./dom.js";

/** Where a plot's axes lie in a box of pixels, and the maps between data and pixels. */
export function viewOf(plot, boxWidth, boxHeight, fontSize) {
  const [left, right, top, bottom] = plot.margins.map((em) => Math.round(em * fontSize));
  let width = Math.max(20, boxWidth - left - right);
  let height = Math.max(20, boxHeight - top - bottom);
  if (plot.square) {
    const aspect = (plot.x.high - plot.x.low) / (plot.y.high - plot.y.low);
    width = Math.floor(Math.min(width, height * aspect));
    height = Math.round(width / aspect);
  }
  const [x, dataX] = axisMaps(plot.x, left, width);
  const [y, dataY] = axisMaps(plot.y, top + height, -height);
  const margin = { l: left, t: top, r: boxWidth - left - width, b: boxHeight - top - height };
  const edges = { left, top, right: left + width, bottom: top + height };
  const sizes = { ...edges, width, height, boxWidth, boxHeight, margin };
  return { ...sizes, x, y, dataX, dataY, zoom: fontSize / 14, density: devicePixelRatio };
}

/** From data to pixels along one axis, and back. */
export function axisMaps({ low, high, log, stretched }, origin, length) {
  let [warp, unwarp] = log ? [Math.log, Math.exp] : [Number, Number];
  if (stretched) [warp, unwarp] = [Math.log1p, Math.expm1];
  const [start, span] = [warp(low), warp(high) - warp(low)];
  return [
    (value) => origin + ((warp(value) - start) / span) * length,
    (pixel) => unwarp(start + clamp((pixel - origin) / length, 0, 1) * span),
  ];
}
