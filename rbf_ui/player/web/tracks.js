// A track is an array with one slice per key frame. These helpers read it at any position.

/** The frame whose texts are on show: between two frames, the one being approached. */
export const frameAt = (position) => Math.max(0, Math.ceil(position - 1e-9));

/** Texts are one string, or one per frame. */
export const textAt = (texts, position) =>
  Array.isArray(texts) ? texts[Math.min(frameAt(position), texts.length - 1)] : texts;

/** The key frames around `position`, and how far it has come from the first to the second. */
export function keysAround(track, count, position) {
  const at = (key) => (track.at ? track.at[key] : key);
  let after = 0;
  while (after < count - 1 && at(after) < position - 1e-9) after++;
  if (after === 0 || !track.blend || position >= at(after)) return [after, after, 0];
  return [after - 1, after, (position - at(after - 1)) / (at(after) - at(after - 1))];
}

/** The slice of `array` for one key frame. */
export function slice({ values, shape }, key) {
  const size = values.length / shape[0];
  return values.subarray(key * size, (key + 1) * size);
}

/** A number, an array or a track, as flat values at `position`. */
export function sample(property, arrays, position) {
  if (typeof property === "number") return [property];
  if (property.array) return arrays[property.array].values;
  const array = arrays[property.frames.array];
  const [before, after, mix] = keysAround(property, array.shape[0], position);
  const [from, to] = [slice(array, before), slice(array, after)];
  if (!mix) return to;
  const mixed = new Float32Array(from.length);
  for (let i = 0; i < mixed.length; i++) mixed[i] = from[i] + mix * (to[i] - from[i]);
  return mixed;
}

export const shapeOf = (property, arrays) => arrays[(property.frames ?? property).array].shape;

/** Whether a layer looks different at one position than at another. */
export function differs(layer, arrays, from, to) {
  const changed = (track) => {
    const count = arrays[track.frames.array].shape[0];
    if (track.blend)
      return `${keysAround(track, count, from)}` !== `${keysAround(track, count, to)}`;
    const [before, after] = [sample(track, arrays, from), sample(track, arrays, to)];
    return before.some((value, at) => value !== after[at]);
  };
  return (
    Object.values(layer).some((property) => property?.frames && changed(property)) ||
    (layer.texts ?? []).some((texts) => textAt(texts, from) !== textAt(texts, to)) ||
    (!!layer.inside && differs(layer.inside, arrays, from, to))
  );
}
