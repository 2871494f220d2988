/**
 * Copies results out of WebAssembly's memory, into new arrays or the caller's.
 * The caller's are filled by loops, because set() needs a subarray, which would be garbage.
 */
import { badType, badValue } from './errors.js';
import { HitList, IdList, PairList, type NeighborList } from './lists.js';
import { RETURNED, heap, native, returned, type Address } from './native.js';
import type { Hits, Neighbors, Result } from './types.js';

type Integers = Uint8Array | Uint32Array | Int32Array;
type Floats = Float32Array | Float64Array;

/** Integers and floats have a loop each, so that the engine need not box the numbers that pass through it. */
export function copyIntegers(source: Integers, start: number, length: number, target: Integers): void {
  for (let i = 0; i < length; i++) target[i] = source[start + i];
}

export function copyFloats(source: Floats, start: number, length: number, target: Floats): void {
  for (let i = 0; i < length; i++) target[i] = source[start + i];
}

export function checkOut(out: unknown, type: new () => object, name = 'out'): void {
  if (out !== undefined && !(out instanceof type)) throw badType(name, `a ${type.name}`, out);
}

/** For a result of known length: the caller's array if it will do, or a new one. */
export function arrayFor<Typed extends Integers | Floats>(
  out: Typed | undefined, type: new (length?: number) => Typed, length: number,
): Typed {
  if (out === undefined) return new type(length);
  checkOut(out, type);
  if (out.length < length) throw badValue('out', `expected room for ${length} numbers, not ${out.length}`);
  return out;
}

/** With half as much again to spare, so that a result that creeps up is seldom moved. */
function withRoom<Typed extends Integers | Floats>(array: Typed, type: new (length: number) => Typed, length: number) {
  return array.length >= length ? array : new type(length + (length >> 1));
}

export function takeWords(address: Address, length: number): Uint32Array {
  return heap.u32.slice(address >> 2, (address >> 2) + length);
}

function refillWords(target: Uint32Array, address: Address, length: number): Uint32Array {
  const words = withRoom<Uint32Array>(target, Uint32Array, length);
  copyIntegers(heap.u32, address >> 2, length, words);
  return words;
}

/** The pairs of the span that was just returned. */
export function takePairs<Out extends PairList | undefined>(out?: Out): Result<Out, Uint32Array> {
  if (out === undefined) return takeWords(returned(0), 2 * returned(1)) as Result<Out, Uint32Array>;
  checkOut(out, PairList);
  out.pairs = refillWords(out.pairs, returned(0), 2 * returned(1));
  out.count = returned(1);
  return out as Result<Out, Uint32Array>;
}

export function takeSet<Out extends PairList | undefined>(set: Address, out?: Out): Result<Out, Uint32Array> {
  native.bp_pairs_span(RETURNED, set);
  return takePairs(out);
}

export function takeIds<Out extends IdList | undefined>(ids: Address, count: number, out?: Out) {
  if (out === undefined) return takeWords(ids, count) as Result<Out, Uint32Array>;
  checkOut(out, IdList);
  out.ids = refillWords(out.ids, ids, count);
  out.count = count;
  return out as Result<Out, Uint32Array>;
}

/** Splits an array of bp_hit. */
export function takeHits<Out extends HitList | undefined>(hits: Address, count: number, out?: Out): Result<Out, Hits> {
  checkOut(out, HitList);
  if (out) {
    out.ids = withRoom<Uint32Array>(out.ids, Uint32Array, count);
    out.distances = withRoom<Float32Array>(out.distances, Float32Array, count);
    out.count = count;
  }
  const result = out ?? { ids: new Uint32Array(count), distances: new Float32Array(count) };
  for (let i = 0; i < count; i++) {
    result.ids[i] = heap.u32[(hits >> 2) + 2 * i];
    result.distances[i] = heap.f32[(hits >> 2) + 2 * i + 1];
  }
  return result as Result<Out, Hits>;
}

export function takeNeighbors(set: Address, dimensions: number, out: NeighborList | undefined): Neighbors {
  native.bp_neighbors_span(RETURNED, set);
  const pairs = returned(0);
  const shifts = returned(1) >> 2;
  const distances = returned(2) >> 3;
  const count = returned(3);
  if (out === undefined) {
    return {
      pairs: takeWords(pairs, 2 * count),
      shifts: shifts ? heap.i32.slice(shifts, shifts + dimensions * count) : new Int32Array(dimensions * count),
      distances: heap.f64.slice(distances, distances + count),
    };
  }
  out.pairs = refillWords(out.pairs, pairs, 2 * count);
  out.shifts = withRoom<Int32Array>(out.shifts, Int32Array, dimensions * count);
  if (shifts) copyIntegers(heap.i32, shifts, dimensions * count, out.shifts);
  else out.shifts.fill(0, 0, dimensions * count);
  out.distances = withRoom<Float64Array>(out.distances, Float64Array, count);
  copyFloats(heap.f64, distances, count, out.distances);
  out.count = count;
  return out;
}
