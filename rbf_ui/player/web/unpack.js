// The reverse of packing.py.

const TYPES = { uint8: Uint8Array, int8: Int8Array, float32: Float32Array };

/** Split bytes that start with the length of their first part. */
function split(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [bytes.subarray(4, 4 + length), bytes.subarray(4 + length)];
}

const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** Read by hand, because a Response would queue behind whatever else the page has to do. */
async function inflate(bytes) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer, chunks] = [readable.getReader(), writable.getWriter(), []];
  writer.write(bytes);
  writer.close();
  for (let next; !(next = await reader.read()).done;) chunks.push(next.value);
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole.buffer;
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
