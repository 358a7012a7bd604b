// The reverse of packing.py.

const TYPES = { uint8: Uint8Array, float32: Float32Array };

/** Split bytes that start with a length and that much JSON. */
export function splitJson(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const json = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
  return [json, bytes.subarray(4 + length)];
}

/** The scene, and its arrays by name as {values, shape}. */
export async function unpack(deflated) {
  const stream = new Response(deflated).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const [{ scene, index }, blob] = splitJson(bytes);
  const arrays = {};
  for (const [name, { start, end, type, shape, stride }] of Object.entries(index)) {
    const values = new TYPES[type](blob.slice(start, end).buffer);
    if (stride) for (let i = stride; i < values.length; i++) values[i] += values[i - stride];
    arrays[name] = { values, shape };
  }
  return { scene, arrays };
}
