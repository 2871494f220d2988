/** Gives a bp_hit_lists the shape that each query promises. `answer` is its index in the 32-bit views of the heap. */
import { HitList, PairList, type IdList } from './lists.js';
import { heap } from './native.js';
import { arrayFor, checkOut, doublesFor, takeDoubles, takeIds, takeWords, wordsFor } from './output.js';
import { NO_ID, type Bytes, type Hits, type Result, type Words } from './types.js';

const COUNT = 0;
const IDS = 1;
const DISTANCES = 2;
const NORMALS = 3;
const ROWS = 4;
const STARTS = 5;

export function rowsOf(answer: number): number {
  return heap.i32[answer + ROWS];
}

export function asIds<Out extends IdList | undefined>(answer: number, out?: Out): Result<Out, Words> {
  return takeIds(heap.i32[answer + IDS], heap.i32[answer + COUNT], out);
}

/** (row, id) for each hit. */
export function asPairs<Out extends PairList | undefined>(answer: number, out?: Out): Result<Out, Words> {
  checkOut(out, PairList, 'a PairList');
  const { i32 } = heap;
  const count = i32[answer + COUNT];
  const pairs = wordsFor(2 * count, out?.pairs);
  const ids = i32[answer + IDS] >> 2;
  const ends = (i32[answer + STARTS] >> 2) + 1;
  for (let row = 0, hit = 0; hit < count; row++) {
    for (const end = i32[ends + row]; hit < end; hit++) {
      pairs[2 * hit] = row;
      pairs[2 * hit + 1] = i32[ids + hit];
    }
  }
  if (out === undefined) return pairs as Result<Out, Words>;
  out.pairs = pairs;
  out.count = count;
  return out as Result<Out, Words>;
}

/** 1 for each row that has a hit. */
export function asFlags<Out extends Uint8Array | undefined>(answer: number, out?: Out): Result<Out, Bytes> {
  const rows = rowsOf(answer);
  const flags = arrayFor<Uint8Array>(out, Uint8Array, rows);
  const { i32 } = heap;
  const starts = i32[answer + STARTS] >> 2;
  for (let row = 0; row < rows; row++) flags[row] = i32[starts + row + 1] - i32[starts + row];
  return flags as Result<Out, Bytes>;
}

/** The hits as they are, with normals of so many numbers unless that is 0. */
export function asHits<Out extends HitList | undefined>(answer: number, normalWidth: number, out?: Out) {
  checkOut(out, HitList, 'a HitList');
  const count = heap.i32[answer + COUNT];
  const hits = out ?? ({} as Hits);
  hits.ids = takeWords(heap.i32[answer + IDS], count, out?.ids);
  hits.distances = takeDoubles(heap.i32[answer + DISTANCES], count, out?.distances);
  if (normalWidth > 0) hits.normals = takeDoubles(heap.i32[answer + NORMALS], normalWidth * count, out?.normals);
  if (out) out.count = count;
  return hits as Result<Out, Hits>;
}

/** k places for each row, of which those that are left over hold NO_ID, Infinity and zeros. */
export function asPlaces<Out extends HitList | undefined>(answer: number, k: number, normalWidth: number, out?: Out) {
  const rows = rowsOf(answer);
  if (heap.i32[answer + COUNT] === k * rows) return asHits(answer, normalWidth, out);
  checkOut(out, HitList, 'a HitList');
  const hits = out ?? ({} as Hits);
  const ids = hits.ids = wordsFor(k * rows, out?.ids);
  const distances = hits.distances = doublesFor(k * rows, out?.distances);
  const normals = normalWidth > 0 ? hits.normals = doublesFor(normalWidth * k * rows, out?.normals) : undefined;
  if (out) out.count = k * rows;
  const { i32, f64 } = heap;
  const starts = i32[answer + STARTS] >> 2;
  for (let row = 0, place = 0; row < rows; row++) {
    for (let hit = i32[starts + row], end = i32[starts + row + 1]; place < k * (row + 1); hit++, place++) {
      ids[place] = hit < end ? i32[(i32[answer + IDS] >> 2) + hit] : NO_ID | 0;
      distances[place] = hit < end ? f64[(i32[answer + DISTANCES] >> 3) + hit] : Infinity;
      for (let axis = 0; normals && axis < normalWidth; axis++) {
        const from = (i32[answer + NORMALS] >> 3) + normalWidth * hit + axis;
        normals[normalWidth * place + axis] = hit < end ? f64[from] : 0;
      }
    }
  }
  return hits as Result<Out, Hits>;
}
