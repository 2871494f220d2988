/** Copies results out of WebAssembly's memory, into new arrays or the caller's. */
import { badType, badValue } from './errors.js';
import { typeOfArray } from './forms.js';
import { IdList, PairList } from './lists.js';
import { RETURNED, STAGE, STAGE_DOUBLES, heap, native, returned, type Address } from './native.js';
import type { Doubles, Integers, Result, Words } from './types.js';

type Column = Words | Integers | Doubles;

const LEAST_STAGED = 128;

/**
 * Only set() copies into the caller's array at the speed of memory, and a subarray for it would be garbage. So long
 * results pass through a stage in the cache, of which there is a lasting view for each type and power of two.
 */
function copyStaged<Typed extends Column>(views: Typed[], source: Typed, start: number, length: number, target: Typed) {
  const power = 31 - Math.clz32(Math.min(length, STAGE_DOUBLES));
  const size = 1 << power;
  const first = STAGE / source.BYTES_PER_ELEMENT;
  if (views[power]?.length !== size) views[power] = source.subarray(first, first + size) as Typed; // 0 after growth
  for (let done = 0; done < length; done += size) {
    const from = Math.min(done, length - size);
    source.copyWithin(first, start + from, start + from + size);
    target.set(views[power], from);
  }
}

const [wordViews, integerViews, doubleViews]: [Words[], Integers[], Doubles[]] = [[], [], []];

/** With half as much again to spare, so that a result that creeps up is seldom moved. */
function withRoom<Typed extends Column>(array: Typed | undefined, type: new (length: number) => Typed, length: number) {
  if (array === undefined) return new type(length);
  return array.length >= length ? array : new type(length + (length >>> 1));
}

/** The caller's array if it is long enough, or else a new one. */
export const wordsFor = (length: number, array?: Words): Words => withRoom(array, Uint32Array, length);
export const doublesFor = (length: number, array?: Doubles): Doubles => withRoom(array, Float64Array, length);

/** Each type has a loop of its own, so that the engine need not box the numbers that pass through it. */
export function takeWords(address: Address, length: number, array?: Words): Words {
  const source = heap.u32;
  const start = address >> 2;
  if (length >= LEAST_STAGED && array === undefined) return source.slice(start, start + length);
  const target = wordsFor(length, array);
  if (length >= LEAST_STAGED) copyStaged(wordViews, source, start, length, target);
  else for (let i = 0; i < length; i++) target[i] = source[start + i];
  return target;
}

/** NULL stands for zeros. */
export function takeIntegers(address: Address, length: number, array?: Integers): Integers {
  const source = heap.i32;
  const start = address >> 2;
  const target = withRoom(array, Int32Array, length);
  if (address === 0) return array ? target.fill(0, 0, length) : target;
  if (length >= LEAST_STAGED) copyStaged(integerViews, source, start, length, target);
  else for (let i = 0; i < length; i++) target[i] = source[start + i];
  return target;
}

export function takeDoubles(address: Address, length: number, array?: Doubles): Doubles {
  const source = heap.f64;
  const start = address >> 3;
  if (length >= LEAST_STAGED && array === undefined) return source.slice(start, start + length);
  const target = doublesFor(length, array);
  if (length >= LEAST_STAGED) copyStaged(doubleViews, source, start, length, target);
  else for (let i = 0; i < length; i++) target[i] = source[start + i];
  return target;
}

export function checkOut(out: unknown, type: new () => object, name: string): void {
  if (out !== undefined && !(out instanceof type)) throw badType('out', name, out);
}

/** For a call with two lists of pairs, such as the events. */
export function checkTwoLists(out: unknown, first: unknown, second: unknown, keys: string): void {
  if (out === undefined || (first instanceof PairList && second instanceof PairList && first !== second)) return;
  throw badType('out', `{ ${keys} } with a PairList each`, out);
}

/** For a result of known length: the caller's array, which must do, or a new one. */
export function arrayFor<Typed extends ArrayLike<number>>(
  out: Typed | undefined, type: new (length: number) => unknown, length: number,
): Typed {
  if (out === undefined) return new type(length) as Typed;
  if (typeOfArray(out) !== type.name) throw badType('out', `a ${type.name}`, out);
  if (out.length < length) throw badValue('out', `expected room for ${length} numbers, not ${out.length}`);
  return out;
}

/** Coordinates, which a caller who passes a Float32Array wants rounded. */
export function takeCoordinates<Out extends Float32Array | Float64Array | undefined>(
  address: Address, length: number, out?: Out,
): Result<Out, Doubles> {
  const target = arrayFor(out, typeOfArray(out) === 'Float32Array' ? Float32Array : Float64Array, length);
  return takeDoubles(address, length, target as Doubles) as Result<Out, Doubles>;
}

/** The pairs of the span that was just returned. */
export function takePairs<Out extends PairList | undefined>(out?: Out): Result<Out, Words> {
  const count = returned(1);
  if (out === undefined) return takeWords(returned(0), 2 * count) as Result<Out, Words>;
  checkOut(out, PairList, 'a PairList');
  out.pairs = takeWords(returned(0), 2 * count, out.pairs);
  out.count = count;
  return out as Result<Out, Words>;
}

export function takeSet<Out extends PairList | undefined>(set: Address, out?: Out): Result<Out, Words> {
  native.bp_pairs_span(RETURNED, set);
  return takePairs(out);
}

export function takeIds<Out extends IdList | undefined>(ids: Address, count: number, out?: Out): Result<Out, Words> {
  if (out === undefined) return takeWords(ids, count) as Result<Out, Words>;
  checkOut(out, IdList, 'an IdList');
  out.ids = takeWords(ids, count, out.ids);
  out.count = count;
  return out as Result<Out, Words>;
}
