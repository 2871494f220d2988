/** WebAssembly memory that a call borrows for its arguments and results. */
import { outOfMemory } from './errors.js';
import { MOST_BYTES, heap, native, type Address } from './native.js';
import { ALL } from './options.js';

/** Up to this size, borrowing allocates nothing. */
export const ROOM_BYTES = 1024;

export function allocate(bytes: number): Address {
  const address = bytes < MOST_BYTES ? native.malloc(bytes) : 0;
  if (address === 0) throw outOfMemory();
  return address;
}

/** A borrowed block, and the shape of the numbers in it. */
export class Block {
  readonly room = allocate(ROOM_BYTES);
  address: Address = 0;
  rows = 0;
  width = 0;
  /** BP_FLOAT or BP_DOUBLE. */
  type = 0;
  /** The caller's `count`, or ALL: how many rows to read of the arrays that go with this one. */
  most = ALL;
}

/** A stack. The records above its top are used again, so that a call makes no garbage. */
const blocks: Block[] = [];
export let borrowed = 0;

export function borrowRows(rows: number, width: number, bytesPerNumber: number, most = ALL): Block {
  if (borrowed === blocks.length) blocks.push(new Block());
  const block = blocks[borrowed];
  const bytes = rows * width * bytesPerNumber;
  block.address = bytes <= ROOM_BYTES ? block.room : allocate(bytes);
  block.rows = rows;
  block.width = width;
  block.type = bytesPerNumber >> 3;
  block.most = most;
  borrowed++;
  return block;
}

/** Room for so many 32-bit words. */
export function borrow(words: number): Address {
  return borrowRows(words, 1, 4).address;
}

/** Zeroed structs that each begin with their size. Returns the first one's index in the 32-bit views of the heap. */
export function borrowStruct(bytes: number, count = 1): number {
  const words = bytes >> 2;
  const start = borrow(words * count) >> 2;
  for (let at = start; at < start + words * count; at += words) {
    for (let word = 0; word < words; word++) heap.u32[at + word] = word === 0 ? bytes : 0;
  }
  return start;
}

/** Gives back what was borrowed since `borrowed` was top. Calls nest when a getter of the caller's uses the package. */
export function giveBack(top: number): void {
  while (borrowed > top) {
    const { address, room } = blocks[--borrowed];
    if (address !== room) native.free(address);
  }
}

/**
 * Wraps a function or method of up to four arguments, to give back its blocks when it returns or throws.
 * The engine cannot inline through it, so queries use giveBack themselves.
 */
export function borrows<Method extends (...args: never[]) => unknown>(method: Method): Method {
  return function (this: unknown, a: never, b: never, c: never, d: never) {
    const top = borrowed;
    try {
      return method.call(this, a, b, c, d);
    } finally {
      giveBack(top);
    }
  } as Method;
}
