/**
 * Results that are used again. A call that is given one as its last argument fills and returns it, and makes no
 * garbage. The arrays are longer than the result, and a call replaces them when they are too short.
 */
import type { Doubles, Integers, Words } from './types.js';

export class PairList {
  /** How many pairs. Pair k is `pairs[2 * k]` and `pairs[2 * k + 1]`. */
  count = 0;
  pairs: Words = new Uint32Array(0);

  *[Symbol.iterator](): IterableIterator<[a: number, b: number]> {
    for (let k = 0; k < this.count; k++) yield [this.pairs[2 * k], this.pairs[2 * k + 1]];
  }
}

export class IdList {
  count = 0;
  ids: Words = new Uint32Array(0);

  *[Symbol.iterator](): IterableIterator<number> {
    for (let k = 0; k < this.count; k++) yield this.ids[k];
  }
}

export class HitList {
  count = 0;
  ids: Words = new Uint32Array(0);
  distances: Doubles = new Float64Array(0);
  /** Filled by a cast with the option `normals`. */
  normals: Doubles = new Float64Array(0);
  /** Filled by the function `nearest`. */
  shifts: Integers = new Int32Array(0);

  *[Symbol.iterator](): IterableIterator<[id: number, distance: number]> {
    for (let k = 0; k < this.count; k++) yield [this.ids[k], this.distances[k]];
  }
}

export class NeighborList {
  count = 0;
  pairs: Words = new Uint32Array(0);
  shifts: Integers = new Int32Array(0);
  distances: Doubles = new Float64Array(0);
  /** Filled with the option `vectors`. */
  vectors: Doubles = new Float64Array(0);

  *[Symbol.iterator](): IterableIterator<[i: number, j: number, distance: number]> {
    for (let k = 0; k < this.count; k++) yield [this.pairs[2 * k], this.pairs[2 * k + 1], this.distances[k]];
  }
}
