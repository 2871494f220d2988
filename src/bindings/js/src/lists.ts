/**
 * Results that are used again. A call that is given one as its last argument fills and returns it, and makes no
 * garbage. The arrays are longer than the result, and a call replaces them when they are too short.
 */

export class PairList {
  /** How many pairs. Pair k is `pairs[2 * k]` and `pairs[2 * k + 1]`. */
  count = 0;
  pairs: Uint32Array = new Uint32Array(0);
}

export class IdList {
  count = 0;
  ids: Uint32Array = new Uint32Array(0);
}

export class HitList {
  count = 0;
  ids: Uint32Array = new Uint32Array(0);
  distances: Float32Array = new Float32Array(0);
}

export class NeighborList {
  count = 0;
  pairs: Uint32Array = new Uint32Array(0);
  shifts: Int32Array = new Int32Array(0);
  distances: Float64Array = new Float64Array(0);
}
