/** Searches for points within a cutoff, and spheres that meet. */
import { Failure, badType, badValue } from './errors.js';
import { FILTERS, OTHER_FILTERS, readFilters } from './filters.js';
import { checkRowCount, isList, readDoubles, readExact, readNumbers, rowToBlame, stepThrough } from './input.js';
import { NeighborList } from './lists.js';
import { BP_OK, heap, native, type Address } from './native.js';
import { checkKeys, checkLength, dimensionsOf } from './options.js';
import { checkOut, takeNeighbors } from './output.js';
import { Owner, type Kind } from './owner.js';
import { borrowStruct, borrows, type Block } from './scratch.js';
import { MOST_PAIRS_KEPT, SAP, searchFlags } from './sweep.js';
import type { Filters, Neighbors, PerRow, Result, Rows, SearchOptions } from './types.js';

export interface NeighborOptions extends SearchOptions {
  /** The greatest distance between neighbours. Give this or `radii`. */
  cutoff?: number;
  /** Points are neighbours up to the sum of their radii. */
  radii?: PerRow<number>;
  /** A second set. Each pair is then (row of points, row of other). */
  other?: Rows;
  /** Needed with `radii` and `other`. */
  otherRadii?: PerRow<number>;
  otherFilters?: Filters;
  /** A periodic cell: its side lengths, or one cell vector a row. It may be skewed, and smaller than the cutoff. */
  cell?: Rows;
  /** Along which of its vectors the cell repeats; by default all. */
  periodic?: boolean | readonly boolean[];
}

const NEIGHBOR_SET: Kind = { create: native.bp_neighbors_create, destroy: native.bp_neighbors_destroy };
const KEYS = [
  'cutoff', 'radii', 'dimensions', 'other', 'otherRadii', 'cell', 'periodic', 'sort', 'filters', 'otherFilters',
];
const SPHERE_ARRAY = {
  bytes: 48, type: 1, dimensions: 2, radiusType: 3, radius: 4, centers: 6, count: 8, radii: 9, filters: 11,
};
const CELL = { bytes: 80, open: 1, vectors: 2 };
const BP_DOUBLE = 1;

function describePoints(points: Block, filters: Address): number {
  const struct = borrowStruct(SPHERE_ARRAY.bytes);
  heap.u32[struct + SPHERE_ARRAY.type] = Number(points.doubles);
  heap.u32[struct + SPHERE_ARRAY.dimensions] = points.width;
  heap.u32[struct + SPHERE_ARRAY.centers] = points.address;
  heap.u32[struct + SPHERE_ARRAY.count] = points.rows;
  heap.u32[struct + SPHERE_ARRAY.filters] = filters;
  return struct;
}

/** Gives the spheres half the cutoff, or their radii. */
function describeRadii(struct: number, cutoff: number | undefined, name: string, radii: unknown): void {
  const sharedRadius = (struct + SPHERE_ARRAY.radius) >> 1;
  if (cutoff !== undefined) {
    if (radii !== undefined) throw badValue(name, 'give radii or a cutoff, not both');
    checkLength('cutoff', cutoff, Infinity);
    heap.f64[sharedRadius] = cutoff / 2;
    return;
  }
  if (radii === undefined) throw new TypeError(`options: expected cutoff or ${name}`);
  const given = readNumbers(name, radii, 1);
  const step = stepThrough(name, given.rows, heap.u32[struct + SPHERE_ARRAY.count]);
  for (let row = 0; row < given.rows; row++) {
    const radius = heap.f64[(given.address >> 3) + row];
    if (!(radius >= 0)) throw badValue(name, `${radius} is not 0 or more`, rowToBlame(row, step));
  }
  heap.u32[struct + SPHERE_ARRAY.radiusType] = BP_DOUBLE;
  if (step === 0) heap.f64[sharedRadius] = heap.f64[given.address >> 3];
  else heap.u32[struct + SPHERE_ARRAY.radii] = given.address;
}

function describeOther(options: NeighborOptions, dimensions: number): Address {
  const { other, cutoff, otherRadii, otherFilters } = options;
  if (other === undefined) {
    if (otherRadii === undefined && otherFilters === undefined) return 0;
    throw badValue(otherRadii === undefined ? 'otherFilters' : 'otherRadii', 'there is no other');
  }
  const rows = readExact('other', other, dimensions);
  const struct = describePoints(rows, readFilters(OTHER_FILTERS, otherFilters, rows.rows));
  describeRadii(struct, cutoff, 'otherRadii', otherRadii);
  return struct << 2;
}

/** The vectors along which the cell does not repeat, as bits. */
function openVectors(periodic: unknown, dimensions: number): number {
  if (isList(periodic)) checkRowCount('periodic', periodic.length, dimensions);
  let open = 0;
  for (let vector = 0; vector < dimensions; vector++) {
    const repeats = isList(periodic) ? periodic[vector] : periodic;
    if (typeof repeats !== 'boolean') throw badType('periodic', 'true or false', repeats);
    if (!repeats) open |= 1 << vector;
  }
  return open;
}

function describeCell({ cell, periodic = true }: NeighborOptions, dimensions: number): Address {
  if (cell === undefined) return 0;
  const given = readDoubles('cell', cell, dimensions);
  const upright = stepThrough('cell', given.rows, dimensions) === 0;
  const open = openVectors(periodic, dimensions);
  const struct = borrowStruct(CELL.bytes);
  heap.u32[struct + CELL.open] = open;
  for (let i = 0; i < given.rows * dimensions; i++) {
    const column = i % dimensions;
    const vector = upright ? column : (i - column) / dimensions;
    heap.f64[((struct + CELL.vectors) >> 1) + 3 * vector + column] = heap.f64[(given.address >> 3) + i];
  }
  return struct << 2;
}

class NeighborSearch extends Owner {
  constructor() {
    super(SAP, NEIGHBOR_SET, undefined);
  }

  @borrows
  find(points: Rows, options: NeighborOptions, out: NeighborList | undefined): Neighbors {
    const { cutoff, radii, other, filters, sort = true } = options;
    const dimensions = dimensionsOf(options.dimensions, 1, points, other);
    const rows = readExact('points', points, dimensions);
    const first = describePoints(rows, readFilters(FILTERS, filters, rows.rows));
    describeRadii(first, cutoff, 'radii', radii);
    const second = describeOther(options, dimensions);
    const cell = describeCell(options, dimensions);

    native.bp_sap_set_flags(this.object, searchFlags(sort, false));
    const status = native.bp_sap_find_spheres(this.object, first << 2, second, cell, this.results);
    if (status === BP_OK) return takeNeighbors(this.results, dimensions, out);
    const failure = new Failure(status, native.bp_sap_error, this.object);
    if (failure.problem.startsWith('the cell')) throw failure.blame('cell');
    throw failure.blameEither('points', rows.rows, 'other');
  }
}

/** Empty during a call, so that a search that fails or grows huge can be dropped with all its memory. */
let idle: NeighborSearch | undefined;

/**
 * Finds every pair of points whose distance is at most the cutoff, or the sum of their radii, in 2 or 3 dimensions.
 *
 * Within one set each is given once: i < j, or i = j with a shift whose first entry that is not 0 is positive.
 * They are sorted by i, j and shift. Distances are computed in 64 bits.
 */
export function neighbors<Out extends NeighborList | undefined = undefined>(
  points: Rows, options: NeighborOptions, out?: Out,
): Result<Out, Neighbors> {
  checkKeys('options', options, KEYS);
  checkOut(out, NeighborList);
  const search = idle ?? new NeighborSearch();
  idle = undefined;
  try {
    const result = search.find(points, options, out);
    if ((out ? out.count : result.distances.length) <= MOST_PAIRS_KEPT) idle = search;
    return result as Result<Out, Neighbors>;
  } finally {
    if (idle !== search) search.dispose();
  }
}
