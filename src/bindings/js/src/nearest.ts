/** Searches for the k nearest points. */
import { POINT, dimensionsOf } from './forms.js';
import { readExact } from './input.js';
import { HitList } from './lists.js';
import { BP_OK, heap, native } from './native.js';
import { NO_OPTIONS, checkCount, checkKeys, checkLength, checkNeeds, checkPlaces } from './options.js';
import { checkOut, takeDoubles, takeIntegers, takeWords } from './output.js';
import { POINT_KEYS, blamePoints, describeCells, describePoints, type PointOptions } from './points.js';
import { borrow, borrows } from './scratch.js';
import { sharedSweep } from './sweep.js';
import type { Doubles, Integers, Points, Result, Words } from './types.js';

export interface NearestPointsOptions extends PointOptions {
  /** How many for each point; by default 1. */
  k?: number;
  maxDistance?: number;
}

/** k places for each point. Those that are left over hold `NO_ID`, zeros and Infinity. */
export interface NearestPoints {
  ids: Words;
  /** By how many cell vectors each is moved: 2 or 3 numbers, as the dimensions. All 0 without a cell. */
  shifts: Integers;
  distances: Doubles;
}

const KEYS = ['k', 'maxDistance', ...POINT_KEYS];

const findNearest = borrows((points: Points, options: NearestPointsOptions, out?: HitList): NearestPoints => {
  const sweep = sharedSweep();
  const { k = 1, maxDistance = Infinity, other, otherCount } = options;
  checkLength('maxDistance', maxDistance, Infinity);
  checkNeeds('otherCount', otherCount, 'other', other);
  const dimensions = dimensionsOf(options.dimensions, POINT, 'points', points, other) ?? 3;
  const rows = readExact('points', points, POINT, dimensions, checkCount('count', options.count));
  const places = checkPlaces(k, rows.rows);
  const first = describePoints(rows, 0) << 2;
  const second = other === undefined
    ? 0
    : describePoints(readExact('other', other, POINT, dimensions, checkCount('otherCount', otherCount)), 0) << 2;
  const cell = describeCells(options, dimensions);

  const ids = borrow(places);
  const shifts = cell === 0 ? 0 : borrow(dimensions * places);
  const distances = borrow(2 * places);
  const arrays = borrow(3); // a bp_nearest_points
  heap.u32[arrays >> 2] = ids;
  heap.u32[(arrays >> 2) + 1] = shifts;
  heap.u32[(arrays >> 2) + 2] = distances;
  const status = native.bp_sap_find_nearest(sweep.settle(true, 0), first, second, cell, k, maxDistance, arrays);
  if (status !== BP_OK) throw blamePoints(sweep.fail(status), rows.rows);

  const result = out ?? ({} as NearestPoints);
  result.ids = takeWords(ids, places, out?.ids);
  result.shifts = takeIntegers(shifts, dimensions * places, out?.shifts);
  result.distances = takeDoubles(distances, places, out?.distances);
  if (out) out.count = places;
  return result;
});

/**
 * For each point, the k nearest of `other`, or of the points but for itself, by distance, then row, then shift.
 * In a cell each image counts, a point's own too. Distances are computed in 64 bits.
 */
export function nearest<Out extends HitList | undefined = undefined>(
  points: Points, options: NearestPointsOptions = NO_OPTIONS, out?: Out,
): Result<Out, NearestPoints> {
  checkKeys('options', options, KEYS);
  checkOut(out, HitList, 'a HitList');
  return findNearest(points, options, out) as Result<Out, NearestPoints>;
}
