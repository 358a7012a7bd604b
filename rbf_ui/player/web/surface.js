// The painter for regions that are colored by the best of several channels.
import { rgb, stretch } from "./images.js";
import { keysAround, sample, shapeOf, slice } from "./tracks.js";

/** How far each channel lags the best one at each point. The bytes hold square roots. */
function lagsAt(layer, arrays, position) {
  const array = arrays[layer.lags.frames.array];
  const [before, after, mix] = keysAround(layer.lags, array.shape[0], position);
  const [from, to] = [slice(array, before), slice(array, after)];
  const fromUnit = ((1 - mix) * layer.scales[before]) / 127 ** 2;
  const toUnit = (mix * layer.scales[after]) / 127 ** 2;
  if (array.shape[1] > 1) {
    const lags = new Float32Array(from.length);
    for (let i = 0; i < lags.length; i++) {
      lags[i] = from[i] * from[i] * fromUnit + to[i] * to[i] * toUnit;
    }
    return lags;
  }
  const lags = new Float32Array(2 * from.length);
  for (let i = 0; i < from.length; i++) {
    const [a, b] = [from[i] - 128, to[i] - 128];
    const lead = a * Math.abs(a) * fromUnit + b * Math.abs(b) * toUnit;
    lags[lead > 0 ? i : from.length + i] = Math.abs(lead);
  }
  return lags;
}

/** Color each point by its best channel, more deeply the further that one leads. */
export function surface(context, layer, frame) {
  const { view, arrays, position } = frame;
  const size = shapeOf(layer.lags, arrays).at(-1);
  const count = size * size;
  const lags = lagsAt(layer, arrays, position);
  const channels = lags.length / count;
  const fade = sample(layer.fade, arrays, position);
  const colors = layer.colors.map(rgb);
  const winners = new Uint8Array(count);
  const image = new ImageData(size, size);
  const pixels = image.data;
  for (let i = 0; i < count; i++) {
    let least = Infinity;
    let second = Infinity;
    for (let channel = 0; channel < channels; channel++) {
      const lag = lags[channel * count + i];
      second = Math.min(second, Math.max(lag, least));
      if (lag < least) {
        least = lag;
        winners[i] = channel;
      }
    }
    const color = colors[winners[i]];
    pixels[4 * i] = color[0];
    pixels[4 * i + 1] = color[1];
    pixels[4 * i + 2] = color[2];
    pixels[4 * i + 3] = fade[i % fade.length] * (0.07 + 0.4 * Math.min(1, second - least));
  }
  stretch(context, view, image, layer);
  strokeBorders(context, layer, frame, { size, lags, winners, fade });
}

/** Trace where the winner changes, between grid points, so that borders are smooth and crisp. */
function strokeBorders(context, layer, { view, theme }, { size, lags, winners, fade }) {
  const [x0, x1, y0, y1] = layer.box;
  const pixel = (i) => [
    view.x(x0 + ((x1 - x0) * (i % size)) / (size - 1)),
    view.y(y0 + ((y1 - y0) * Math.floor(i / size)) / (size - 1)),
  ];
  const crossing = (from, to) => {
    const [a, b] = [winners[from] * size * size, winners[to] * size * size];
    const [before, after] = [lags[b + from] - lags[a + from], lags[a + to] - lags[b + to]];
    const share = before / (before + after || 1);
    const [start, end] = [pixel(from), pixel(to)];
    return start.map((value, axis) => value + share * (end[axis] - value));
  };
  const byFade = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  for (let row = 0; row < size - 1; row++) {
    for (let i = row * size; i < (row + 1) * size - 1; i++) {
      const own = winners[i];
      if (own === winners[i + 1] && own === winners[i + size] && own === winners[i + size + 1]) {
        continue;
      }
      if (fade[i % fade.length] < 16) continue;
      const ends = [i, i + 1, i + size + 1, i + size].flatMap((corner, side, corners) => {
        const next = corners[(side + 1) % 4];
        return winners[corner] === winners[next] ? [] : [crossing(corner, next)];
      });
      const hub = [0, 1].map((axis) => ends.reduce((sum, end) => sum + end[axis], 0) / ends.length);
      const path = byFade[fade[i % fade.length] >> 6];
      for (const end of ends.length === 2 ? ends.slice(1) : ends) {
        path.moveTo(...(ends.length === 2 ? ends[0] : hub));
        path.lineTo(...end);
      }
    }
  }
  context.strokeStyle = theme.ink;
  context.lineWidth = 1.8 * view.zoom;
  const opacity = context.globalAlpha;
  byFade.forEach((path, level) => {
    context.globalAlpha = opacity * (0.12 + 0.25 * level);
    context.stroke(path);
  });
}
