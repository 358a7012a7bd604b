// A figure's axes, points, lines and notes on a canvas, to stand in until plotly.js has arrived,
// and while a hand is moving, since it takes a fraction of the time.
import { between, rgb } from "./images.js";
import { outline } from "./shapes.js";
import { spelled } from "./spots.js";

const TICK = 3;
const DASHES = { dash: [9, 9], dot: [3, 3] };
const TRACE_KEYS = /^(type|mode|name|x|y|line|marker|hover\w+|customdata)$/;
const NOTE_KEYS = /^(text|font|showarrow|[xy](anchor|shift)?)$/;
const plain = (html) =>
  /[<&]/.test(html) ? new DOMParser().parseFromString(html, "text/html").body.textContent : html;

/** An axis's ticks as [place, text], in the units of its range. Plotly picks much the same. */
export function ticksOf({ range, type, tickvals, ticktext, tickformat, dtick, nticks }, room) {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  const write = (value) =>
    tickformat?.endsWith("%") ? `${spelled(100 * value)}%` : spelled(value, 4);
  const warp = type === "log" ? Math.log10 : Number;
  if (tickvals) return Array.from(tickvals, (at, i) => [warp(at), ticktext?.[i] ?? write(at)]);
  const rough = (high - low) / (nticks ?? Math.max(4, Math.min(9, room)) + 1);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = Number(dtick) || decade * [2, 5, 10].find((round) => round * decade >= rough);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => {
    const at = (first + i) * step;
    return [at, write(type === "log" ? 10 ** at : at)];
  });
}

function drawAxis(context, axis, pixel, upright, { view, theme }) {
  if (axis.visible === false) return;
  const size = 0.93 * theme.size;
  const [line, far] = upright ? [view.left - 0.5, view.right] : [view.bottom + 0.5, view.top];
  const point = (along, across) => (upright ? [across, along] : [along, across]);
  const out = upright ? -1 : 1;
  const ticks = ticksOf(axis, upright ? view.height / 40 : view.width / 80);
  const segment = (from, to) => [context.moveTo(...from), context.lineTo(...to)];
  const ends = axis.range.map(pixel);
  const rule = (color, places) => {
    context.beginPath();
    for (const at of places) segment(point(pixel(at), line), point(pixel(at), far));
    Object.assign(context, { strokeStyle: color, lineWidth: 1 }).stroke();
  };
  if (axis.showgrid)
    rule(
      axis.gridcolor,
      ticks.map(([at]) => at),
    );
  if (axis.zeroline && axis.range[0] * axis.range[1] < 0) rule(axis.zerolinecolor, [0]);
  context.beginPath();
  for (const across of axis.mirror ? [line, far] : [line]) {
    segment(point(ends[0], across), point(ends[1], across));
  }
  context.textAlign = upright ? "right" : "center";
  let widest = 0;
  for (const [at, html] of ticks) {
    if (axis.ticks) segment(point(pixel(at), line), point(pixel(at), line + out * TICK));
    if (axis.showticklabels === false) continue;
    const text = plain(html);
    widest = Math.max(widest, context.measureText(text).width);
    context.fillText(text, ...point(pixel(at), line + (upright ? -6 : 5 + 0.6 * size)));
  }
  Object.assign(context, { strokeStyle: axis.linecolor, lineWidth: 1, textAlign: "center" });
  context.stroke();
  const clear = upright ? Math.max(0.6 * size, line - widest - 9 - 0.6 * size) : line + 2.3 * size;
  context.save();
  context.translate(...point((ends[0] + ends[1]) / 2, clear));
  context.rotate(upright ? -Math.PI / 2 : 0);
  context.fillText(plain(axis.title?.text ?? ""), 0, 0);
  context.restore();
}

function drawPoints(context, { marker }, pixels) {
  const [symbol, hollow] = String(marker.symbol ?? "circle").split(/(-open)$/);
  const scale = marker.colorscale?.map?.(([, color]) => rgb(color));
  pixels.forEach((pixel, i) => {
    let color = typeof marker.color === "object" ? marker.color[i] : marker.color;
    if (scale)
      color = `rgb(${between(scale, (color - marker.cmin) / (marker.cmax - marker.cmin))})`;
    outline(context, symbol, ...pixel, (marker.size?.[i] ?? marker.size ?? 6) / 2);
    context.fillStyle = color;
    context.globalAlpha = marker.opacity ?? 1;
    context.lineWidth = marker.line?.width || 1;
    context.strokeStyle = hollow ? color : marker.line?.color;
    if (!hollow) context.fill();
    if (hollow || marker.line?.width) context.stroke();
  });
}

function drawLine(context, { line }, pixels) {
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width });
  context.setLineDash(DASHES[line.dash] ?? []);
  context.beginPath();
  pixels.forEach((pixel, i) => {
    const unbroken = Number.isFinite(pixels[i - 1]?.[0] + pixels[i - 1]?.[1]);
    context[unbroken ? "lineTo" : "moveTo"](...pixel);
  });
  context.stroke();
}

const knows = (keys, part) => Object.keys(part).every((key) => keys.test(key));

/** Whether a draft would leave nothing out. */
export const isDraftable = ({ data, layout }) =>
  !layout.shapes &&
  [layout.xaxis, layout.yaxis].every((axis) => axis?.range && !axis.side) &&
  data.every((trace) => trace.type === "scatter" && knows(TRACE_KEYS, trace)) &&
  (layout.annotations ?? []).every((note) => knows(NOTE_KEYS, note) && !/<|\n/.test(note.text));

/** Draw what it can of a figure whose arrays and colors have been filled in. */
export function draft(context, { data, layout }, frame) {
  const { view, theme } = frame;
  const { xaxis, yaxis } = layout;
  if (!xaxis?.range || !yaxis?.range) return;
  const share = ({ range }, at) => (at - range[0]) / (range[1] - range[0]);
  const x = (at) => view.left + view.width * share(xaxis, at);
  const y = (at) => view.bottom - view.height * share(yaxis, at);
  const [warpX, warpY] = [xaxis, yaxis].map(({ type }) => (type === "log" ? Math.log10 : Number));
  const font = `${0.93 * theme.size}px ${theme.font}`;
  Object.assign(context, { font, fillStyle: theme.ink, textBaseline: "middle" });
  drawAxis(context, xaxis, x, false, frame);
  drawAxis(context, yaxis, y, true, frame);
  for (const trace of data.filter(({ type }) => type === "scatter")) {
    const pixels = Array.from(trace.x, (at, i) => [x(warpX(at)), y(warpY(trace.y[i]))]);
    context.save();
    context.beginPath();
    context.rect(view.left, view.top, view.width, view.height);
    context.clip();
    context.lineJoin = "round";
    if (trace.mode?.includes("lines") && trace.line) drawLine(context, trace, pixels);
    if (trace.mode?.includes("markers") && trace.marker) drawPoints(context, trace, pixels);
    context.restore();
  }
  for (const note of layout.annotations ?? []) {
    if (note.xref || note.yref) continue;
    context.fillStyle = note.font?.color ?? theme.ink;
    context.textAlign = ["left", "right"].includes(note.xanchor) ? note.xanchor : "center";
    context.textBaseline = ["top", "bottom"].includes(note.yanchor) ? note.yanchor : "middle";
    context.fillText(
      plain(note.text),
      x(note.x) + (note.xshift ?? 0),
      y(note.y) - (note.yshift ?? 0),
    );
  }
}
