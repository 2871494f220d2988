/** The module as the default entry holds it: packed, and beside the small module of native/unpack.c. */

/** bundle.js defines it. The first two are base64. */
declare const EMBEDDED: { unpacker: string; packed: string; size: number };

interface Unpacker {
  memory: WebAssembly.Memory;
  unpack: (packed: number, out: number, size: number) => void;
}

function decode(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function embeddedModule(): WebAssembly.Module {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(decode(EMBEDDED.unpacker)));
  const { memory, unpack } = exports as unknown as Unpacker;
  const packed = decode(EMBEDDED.packed);
  const start = memory.buffer.byteLength;
  const out = start + packed.length + 1;
  memory.grow(Math.ceil((out + EMBEDDED.size - start) / 2 ** 16));
  new Uint8Array(memory.buffer).set(packed, start);
  unpack(start, out, EMBEDDED.size);
  return new WebAssembly.Module(new Uint8Array(memory.buffer, out, EMBEDDED.size));
}
