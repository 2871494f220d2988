/** Searches for points within a cutoff, and spheres that meet. */
import { badValue } from './errors.js';
import { FILTERS, OTHER_FILTERS, readFilters } from './filters.js';
import { POINT, dimensionsOf } from './forms.js';
import { checkRowCount, readExact, readIds, readNumbers, stepThrough } from './input.js';
import { NeighborList } from './lists.js';
import { BP_OK, RETURNED, heap, native, returned, type Address } from './native.js';
import { checkCount, checkFlag, checkKeys, checkLength, checkNeeds } from './options.js';
import { checkOut, takeDoubles, takeIntegers, takeWords } from './output.js';
import { create } from './owner.js';
import { POINT_KEYS, SPHERE_ARRAY, blamePoints, describeCells, describePoints, type PointOptions } from './points.js';
import { borrowStruct, borrows, type Block } from './scratch.js';
import { MOST_PAIRS_KEPT, sharedSweep } from './sweep.js';
import type { Filters, Neighbors, PerRow, Points, Result, SearchOptions } from './types.js';

export interface NeighborOptions extends SearchOptions, PointOptions {
  /** The greatest distance between neighbours. Give this or `radii`. */
  cutoff?: number;
  /** Points are neighbours up to the sum of their radii. */
  radii?: PerRow<number>;
  /** Needed with `radii` and `other`. */
  otherRadii?: PerRow<number>;
  otherFilters?: Filters;
  /** Gives both directions of each pair, so that the sorted result lists each point's neighbours in turn. */
  full?: boolean;
  /** Gives each pair's vector too. */
  vectors?: boolean;
  /**
   * A batch: structure s is the points from `starts[s]` up to `starts[s + 1]`, and pairs only with itself.
   * `cell` then holds the vectors of each structure, and `periodic` may have a row for each.
   */
  starts?: ArrayLike<number>;
  /** Needed with `starts` and `other`. */
  otherStarts?: ArrayLike<number>;
}

const KEYS = [
  'cutoff', 'radii', ...POINT_KEYS, 'otherRadii', 'sort', 'filters', 'otherFilters', 'full', 'vectors', 'starts',
  'otherStarts',
];
const SEARCH = { bytes: 48, flags: 1, first: 2, second: 3, cells: 4, starts: 5, secondStarts: 6, structureCount: 7 };
const BP_WITH_SHIFTS = 256;
const BP_WITH_DISTANCES = 512;
const BP_WITH_VECTORS = 1024;
const BP_FULL_LISTS = 2048;

/** A bp_sphere_array, with half the cutoff or with the radii. */
function describeSpheres(points: Block, filters: Address, cutoff: number | undefined, name: string, radii: unknown) {
  const struct = describePoints(points, filters);
  const sharedRadius = (struct + SPHERE_ARRAY.radius) >> 1;
  if (cutoff !== undefined) {
    if (radii !== undefined) throw badValue(name, 'give radii or a cutoff, not both');
    checkLength('cutoff', cutoff, Infinity);
    heap.f64[sharedRadius] = cutoff / 2;
  } else {
    if (radii === undefined) throw new TypeError(`options: expected cutoff or ${name}`);
    const given = readNumbers(name, radii, 1, points.most);
    if (stepThrough(name, given.rows, points.rows) === 0) heap.f64[sharedRadius] = heap.f64[given.address >> 3];
    else heap.u32[struct + SPHERE_ARRAY.radii] = given.address;
  }
  return struct << 2;
}

function describeOther(options: NeighborOptions, dimensions: number): Address {
  const { other, otherCount, otherRadii, otherFilters } = options;
  checkNeeds('otherCount', otherCount, 'other', other);
  checkNeeds('otherRadii', otherRadii, 'other', other);
  checkNeeds('otherFilters', otherFilters, 'other', other);
  checkNeeds('otherStarts', options.otherStarts, 'other', other);
  if (other === undefined) return 0;
  const rows = readExact('other', other, POINT, dimensions, checkCount('otherCount', otherCount));
  const filters = readFilters(OTHER_FILTERS, otherFilters, rows);
  return describeSpheres(rows, filters, options.cutoff, 'otherRadii', otherRadii);
}

/** Returns how many structures there are, if it is a batch. */
function describeBatch(search: number, { starts, otherStarts }: NeighborOptions): number | undefined {
  checkNeeds('otherStarts', otherStarts, 'starts', starts);
  if (starts === undefined) return undefined;
  const { address, rows } = readIds('starts', starts);
  if (rows === 0) throw badValue('starts', 'expected one number more than there are structures');
  const second = otherStarts && readIds('otherStarts', otherStarts);
  if (second) checkRowCount('otherStarts', second.rows, rows);
  heap.u32[search + SEARCH.starts] = address;
  heap.u32[search + SEARCH.secondStarts] = second?.address ?? 0;
  heap.u32[search + SEARCH.structureCount] = rows - 1;
  return rows - 1;
}

let found: Address = 0;

/** Gives back the working memory that `overlaps`, `neighbors` and the other functions keep for their next call. */
export function release(): void {
  sharedSweep().trim();
  if (found !== 0) native.bp_neighbors_trim(found);
}

function takeNeighbors(dimensions: number, withVectors: boolean, out?: NeighborList): Neighbors {
  native.bp_neighbors_span(RETURNED, found);
  const count = returned(3);
  const result = out ?? ({} as Neighbors);
  result.pairs = takeWords(returned(0), 2 * count, out?.pairs);
  result.shifts = takeIntegers(returned(1), dimensions * count, out?.shifts);
  result.distances = takeDoubles(returned(2), count, out?.distances);
  if (withVectors) result.vectors = takeDoubles(native.bp_neighbors_vectors(found), dimensions * count, out?.vectors);
  if (out) out.count = count;
  if (count > MOST_PAIRS_KEPT) release();
  return result;
}

const findNeighbors = borrows((points: Points, options: NeighborOptions, out?: NeighborList): Neighbors => {
  const sweep = sharedSweep();
  found ||= create('neighbors');
  const { cutoff, radii, other, filters, sort = true, full = false, vectors = false } = options;
  const dimensions = dimensionsOf(options.dimensions, POINT, 'points', points, other) ?? 3;
  const rows = readExact('points', points, POINT, dimensions, checkCount('count', options.count));
  const first = describeSpheres(rows, readFilters(FILTERS, filters, rows), cutoff, 'radii', radii);
  const second = describeOther(options, dimensions);
  const search = borrowStruct(SEARCH.bytes);
  const cells = describeCells(options, dimensions, describeBatch(search, options));
  heap.u32[search + SEARCH.flags] = BP_WITH_SHIFTS | BP_WITH_DISTANCES
    | (checkFlag('vectors', vectors) ? BP_WITH_VECTORS : 0) | (checkFlag('full', full) ? BP_FULL_LISTS : 0);
  heap.u32[search + SEARCH.first] = first;
  heap.u32[search + SEARCH.second] = second;
  heap.u32[search + SEARCH.cells] = cells;

  const status = native.bp_sap_find_neighbors(sweep.settle(sort, 0), search << 2, found);
  if (status === BP_OK) return takeNeighbors(dimensions, vectors, out);
  throw blamePoints(sweep.fail(status), rows.rows);
});

/**
 * Finds every pair of points whose distance is at most the cutoff, or the sum of their radii, in 2 or 3 dimensions.
 *
 * Within one set each is given once: i < j, or i = j with a shift whose first entry that is not 0 is positive.
 * They are sorted by i, j and shift. Distances are computed in 64 bits.
 */
export function neighbors<Out extends NeighborList | undefined = undefined>(
  points: Points, options: NeighborOptions, out?: Out,
): Result<Out, Neighbors> {
  checkKeys('options', options, KEYS);
  checkOut(out, NeighborList, 'a NeighborList');
  return findNeighbors(points, options, out) as Result<Out, Neighbors>;
}
