// The frame on show as an image. Everything is drawn afresh at the image's own scale, in the place
// that the browser has given it.
import { paint } from "./layers.js";

const MARGIN = 12;
const THUMBNAIL_WIDTH = 320;
const MOST_PIXELS = 16e6; // Safari's limit for a canvas

const visible = (node) => node.getClientRects().length > 0;

/** Word by word, because each may lie on another line. */
function paintWords(context, text) {
  const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(text.parentElement);
  const range = document.createRange();
  Object.assign(context, { fillStyle: color, font: `${fontWeight} ${fontSize} ${fontFamily}` });
  for (const { 0: word, index } of text.data.matchAll(/[^\s-]+-?|-/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const { left, top, width } = range.getBoundingClientRect();
    context.fillText(word, left, top + context.measureText(word).fontBoundingBoxAscent, width + 1);
  }
}

/** The few kinds of background and border that player.css uses. */
function paintBox(context, node) {
  const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
  const round = node.matches(".rbf-handle");
  const ramp = style.backgroundImage.match(/rgba?\(.*?\)/g);
  context.fillStyle = style.backgroundColor;
  if (ramp && node.matches(".rbf-ramp")) {
    context.fillStyle = context.createLinearGradient(box.left, 0, box.right, 0);
    ramp.forEach((color, at) => context.fillStyle.addColorStop(at / (ramp.length - 1), color));
  }
  context.beginPath();
  if (round) context.arc(box.x + box.width / 2, box.y + box.height / 2, box.width / 2 - 1, 0, 7);
  else context.rect(box.x, box.y, box.width, box.height);
  context.fill();
  for (const [side, y] of Object.entries({ Top: box.top, Bottom: box.bottom })) {
    const width = parseFloat(style[`border${side}Width`]);
    if (!width) continue;
    Object.assign(context, { lineWidth: width, strokeStyle: style[`border${side}Color`] });
    const dashes = { dashed: [6, 4], dotted: [3, 3] };
    context.setLineDash(dashes[style[`border${side}Style`]] ?? []);
    if (!round) {
      context.beginPath();
      context.moveTo(box.left, y);
      context.lineTo(box.right, y);
    }
    context.stroke();
  }
}

function paintNode(context, node) {
  if (node.nodeType === Node.TEXT_NODE) return paintWords(context, node);
  if (!visible(node) || node.matches("canvas, .rbf-graph, .rbf-tooltip, .rbf-pad")) return;
  paintBox(context, node);
  for (const child of node.childNodes) paintNode(context, child);
}

async function paintPlot(context, plot, Plotly, scale) {
  const frame = { ...plot.frame, lit: null };
  const { x, y } = plot.box.getBoundingClientRect();
  const [width, height] = [frame.view.boxWidth, frame.view.boxHeight];
  const layer = (draw) => {
    context.save();
    context.translate(x, y);
    draw();
    context.restore();
  };
  let image = null;
  if (plot.drawn && !plot.drafted) {
    const src = await Plotly.toImage(plot.graph, { width, height, scale });
    await (image = Object.assign(new Image(), { src })).decode();
  }
  layer(() => paint(context, plot.spec.under, frame));
  layer(() => (image ? context.drawImage(image, 0, 0, width, height) : plot.draft(context)));
  layer(() => paint(context, plot.spec.over, frame));
}

/** Each node's box, and how far it moves up to close the gaps that controls leave. */
function arranged(nodes) {
  const parts = nodes.map((node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    // A table that scrolls on the page is whole in the image.
    const whole = node.matches(".rbf-table") ? [node.scrollWidth, node.scrollHeight] : [0, 0];
    const size = { width: Math.max(width, whole[0]), height: Math.max(height, whole[1]) };
    return { node, left, top, ...size, shown: height };
  });
  const placed = [];
  for (const part of parts.sort((a, b) => a.top - b.top)) {
    const above = placed.filter((it) => it.top + it.shown <= part.top + 1);
    const over = above.filter(
      (it) => it.left < part.left + part.width && part.left < it.left + it.width,
    );
    const gap = (it) => Math.min(MARGIN, part.top - it.top - it.shown);
    part.y = Math.max(MARGIN, ...over.map((it) => it.y + it.height + gap(it)));
    placed.push(part);
  }
  return placed;
}

/** A PNG of the staged panels and the sentence, or a small JPEG of the first panel alone. */
export async function snapshotOf(player, { scale = 2, thumbnail = false } = {}) {
  const order = Object.keys(player.scene.panels).map((name) => player.panels.get(name));
  const staged = order.filter(({ root }) => root.parentNode === player.stage);
  const nodes = thumbnail
    ? [staged[0].box]
    : [...staged.map(({ root }) => root), player.sentence].filter(visible);
  const parts = arranged(nodes);
  const left = Math.min(...parts.map((part) => part.left)) - MARGIN;
  const width = Math.max(...parts.map((part) => part.left + part.width)) + MARGIN - left;
  const height = Math.max(...parts.map((part) => part.y + part.height)) + MARGIN;
  const zoom = thumbnail
    ? THUMBNAIL_WIDTH / Math.max(width, height)
    : Math.min(scale, Math.sqrt(MOST_PIXELS / (width * height)));
  const size = { width: Math.round(width * zoom), height: Math.round(height * zoom) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = canvas.getContext("2d");
  context.fillStyle = player.theme.paper;
  context.fillRect(0, 0, size.width, size.height);
  for (const part of parts) {
    const plot = staged.find((it) => it.graph && part.node.contains(it.box));
    const move = () => {
      const { x, y } = part.node.getBoundingClientRect();
      const [dx, dy] = [
        part.left - left - x + part.node.scrollLeft,
        part.y - y + part.node.scrollTop,
      ];
      context.setTransform(zoom, 0, 0, zoom, zoom * dx, zoom * dy);
    };
    move();
    if (plot) await paintPlot(context, plot, player.Plotly, Math.max(1, zoom));
    move(); // the page may have scrolled meanwhile
    context.save();
    paintNode(context, part.node);
    context.restore();
  }
  const type = thumbnail ? "image/jpeg" : "image/png";
  return new Promise((done) => canvas.toBlob(done, type, 0.75));
}
