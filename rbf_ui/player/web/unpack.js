// The reverse of packing.py.

const TYPES = { uint8: Uint8Array, int8: Int8Array, float32: Float32Array };

/** Split bytes that start with the length of their first part. */
function split(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [bytes.subarray(4, 4 + length), bytes.subarray(4 + length)];
}

const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

function inflate(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

/** An envelope's header, and what is inside it. */
export function open(envelope) {
  const [header, packed] = split(envelope);
  return [parse(header), packed];
}

/** The scene, and its arrays by name as {values, shape}. */
export async function unpack(packed) {
  const [head, blob] = await Promise.all(split(packed).map(inflate));
  const { scene, index } = parse(head);
  const arrays = {};
  for (const [name, { start, end, type, shape, differenced }] of Object.entries(index)) {
    const values = new TYPES[type](blob.slice(start, end));
    for (const stride of differenced ? [1, shape.at(-1)] : []) {
      for (let i = stride; i < values.length; i++) values[i] += values[i - stride];
    }
    arrays[name] = { values, shape };
  }
  return { scene, arrays };
}
