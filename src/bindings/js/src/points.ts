/** Describes sets of points and periodic cells, for the searches of neighbours and of the nearest. */
import { badType, type Failure, type Suspects } from './errors.js';
import { POINT, isList } from './forms.js';
import { checkRowCount, readDoubles, stepThrough } from './input.js';
import { BP_DOUBLE, heap, type Address } from './native.js';
import { checkNeeds } from './options.js';
import { borrowStruct, type Block } from './scratch.js';
import type { CountOptions, Dimensions, Points } from './types.js';

export interface PointOptions extends CountOptions {
  /** A flat array needs them. Rows and objects show their own. */
  dimensions?: Dimensions;
  /** A second set, in which the points of the first look for theirs. */
  other?: Points;
  otherCount?: number;
  /** A periodic cell: its side lengths, or one cell vector a row. It may be skewed, and smaller than the cutoff. */
  cell?: Points | readonly Points[];
  /** Along which of its vectors the cell repeats; by default all. */
  periodic?: boolean | readonly boolean[] | readonly (readonly boolean[])[];
}

/** @internal */
export const POINT_KEYS = ['dimensions', 'count', 'other', 'otherCount', 'cell', 'periodic'];

/** @internal */
export const SPHERE_ARRAY = {
  bytes: 48, type: 1, dimensions: 2, radiusType: 3, radius: 4, centers: 6, count: 8, radii: 9, filters: 11,
};
const CELL = { bytes: 80, open: 1, vectors: 2 };

/** @internal A bp_sphere_array without radii, as an index in the 32-bit views of the heap. */
export function describePoints(points: Block, filters: Address): number {
  const struct = borrowStruct(SPHERE_ARRAY.bytes);
  heap.u32[struct + SPHERE_ARRAY.type] = points.type;
  heap.u32[struct + SPHERE_ARRAY.dimensions] = points.width;
  heap.u32[struct + SPHERE_ARRAY.radiusType] = BP_DOUBLE;
  heap.u32[struct + SPHERE_ARRAY.centers] = points.address;
  heap.u32[struct + SPHERE_ARRAY.count] = points.rows;
  heap.u32[struct + SPHERE_ARRAY.filters] = filters;
  return struct;
}

/** The vectors along which a cell does not repeat, as bits. */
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

/** @internal A bp_periodic_cell, or one for each structure of a batch, or NULL. */
export function describeCells(options: PointOptions, dimensions: number, structures?: number): Address {
  const { cell, periodic = true } = options;
  if (periodic !== false) checkNeeds('periodic', options.periodic, 'cell', cell);
  if (cell === undefined) return 0;
  const isStack = structures !== undefined && Array.isArray(cell) && Array.isArray(cell[0]) && isList(cell[0][0]);
  const given = readDoubles('cell', isStack ? cell.flat() : cell, POINT, dimensions);
  const count = structures ?? 1;
  const isUpright = structures === undefined && stepThrough('cell', given.rows, dimensions) === 0;
  if (!isUpright) checkRowCount('cell', given.rows, count * dimensions);
  const isEach = isList(periodic) && isList(periodic[0]);
  if (isEach) checkRowCount('periodic', periodic.length, count);

  const cells = borrowStruct(CELL.bytes, count);
  for (let i = 0, at = given.address >> 3; i < count; i++) {
    const struct = cells + i * (CELL.bytes >> 2);
    const open = openVectors(isEach ? periodic[i] : periodic, dimensions);
    heap.u32[struct + CELL.open] = open;
    for (let row = 0; row < (isUpright ? 1 : dimensions); row++) {
      for (let axis = 0; axis < dimensions; axis++) {
        heap.f64[((struct + CELL.vectors) >> 1) + 3 * (isUpright ? axis : row) + axis] = heap.f64[at++];
      }
    }
  }
  return cells << 2;
}

const SUSPECTS: Suspects = [['starts', /starts/], ['cell', /^(the|a) cell/]];

/** @internal */
export function blamePoints(failure: Failure, firstCount: number): RangeError {
  const name = failure.among(SUSPECTS);
  if (name !== undefined) return failure.blame(name);
  return failure.problem.includes('radi')
    ? failure.blameEither('radii', firstCount, 'otherRadii')
    : failure.blameEither('points', firstCount, 'other');
}
