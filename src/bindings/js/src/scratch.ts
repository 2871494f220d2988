/** WebAssembly memory that a call borrows for its arguments and results. */
import { outOfMemory } from './errors.js';
import { heap, native, type Address } from './native.js';

/** A borrowed block, and the shape of the numbers in it. */
export class Block {
  address: Address = 0;
  rows = 0;
  width = 0;
  doubles = true;
}

const MOST_BYTES = 2 ** 31;

/** A stack. The records above its top are used again, so that a call makes no garbage. */
const blocks: Block[] = [];
let borrowed = 0;

export function borrowRows(rows: number, width: number, bytesPerNumber: number): Block {
  const bytes = rows * width * bytesPerNumber;
  const address = bytes < MOST_BYTES ? native.malloc(bytes) : 0;
  if (address === 0) throw outOfMemory();
  if (borrowed === blocks.length) blocks.push(new Block());
  const block = blocks[borrowed++];
  block.address = address;
  block.rows = rows;
  block.width = width;
  block.doubles = bytesPerNumber === 8;
  return block;
}

/** Room for so many 32-bit words. */
export function borrow(words: number): Address {
  return borrowRows(words, 1, 4).address;
}

/** A zeroed struct that begins with its own size. Returns its index in the 32-bit views of the heap. */
export function borrowStruct(bytes: number): number {
  const start = borrow(bytes >> 2) >> 2;
  for (let word = 0; word < bytes >> 2; word++) heap.u32[start + word] = word === 0 ? bytes : 0;
  return start;
}

/**
 * Marks a method of up to four arguments whose blocks are given back when it returns or throws.
 * Calls may nest, as they do when a getter of the caller's options uses the package.
 */
export function borrows<Method extends (...args: never[]) => unknown>(method: Method): Method {
  return function (this: unknown, a: never, b: never, c: never, d: never) {
    const top = borrowed;
    try {
      return method.call(this, a, b, c, d);
    } finally {
      while (borrowed > top) native.free(blocks[--borrowed].address);
    }
  } as Method;
}
