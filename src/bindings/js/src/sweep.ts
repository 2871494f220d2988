/** Searches for overlapping boxes, from scratch. */
import { Failure, badValue } from './errors.js';
import { FILTERS, OTHER_FILTERS, readFilters } from './filters.js';
import { readExact } from './input.js';
import type { PairList } from './lists.js';
import { BP_CANDIDATES, BP_ERR_BOX, BP_OK, BP_UNORDERED, RETURNED, heap, native, type Address } from './native.js';
import { NO_OPTIONS, checkChoice, checkFlag, checkKeys, checkLength, dimensionsOf } from './options.js';
import { arrayFor, copyFloats, takeSet } from './output.js';
import { Owner, PAIR_SET, type Kind } from './owner.js';
import { borrowStruct, borrows, type Block } from './scratch.js';
import type { Filters, LimitOptions, Result, Rows, SearchOptions } from './types.js';

/** One sweep along an axis, or along that on which the centres varied most last time; or the library's own search. */
export type Axis = 'x' | 'y' | 'z' | 'variance' | 'auto';

export interface SweepOptions extends LimitOptions {
  /** By default 'auto', which is the fastest. */
  axis?: Axis;
}

export interface OverlapOptions extends SearchOptions {
  /** A second set. Each pair is then (row of boxes, row of other). */
  other?: Rows;
  otherFilters?: Filters;
  /** Grows every box by so much on each side. */
  margin?: number;
  /** A box with NaN, or with min > max, pairs with nothing instead of being an error. */
  skipEmpty?: boolean;
}

export interface SweepFindOptions extends OverlapOptions {
  /** Reports every pair that overlaps on the sweep's axis. Not for 'auto'. */
  candidates?: boolean;
}

/** @internal */
export const SAP: Kind = { create: native.bp_sap_create, destroy: native.bp_sap_destroy };

const AXES: readonly Axis[] = ['x', 'y', 'z', 'variance', 'auto']; // in the order of BP_AXIS_*
const SWEEP_KEYS = ['axis', 'maxPairs'];
const BP_SKIP_EMPTY = 8;
const FIND_KEYS = ['dimensions', 'other', 'margin', 'sort', 'skipEmpty', 'filters', 'otherFilters', 'candidates'];
const BOX_ARRAY = { bytes: 32, type: 1, dimensions: 2, flags: 3, boxes: 4, count: 6, filters: 7 };

function describeBoxes(boxes: Block, filters: Address, skipEmpty: boolean): Address {
  const struct = borrowStruct(BOX_ARRAY.bytes);
  heap.u32[struct + BOX_ARRAY.type] = Number(boxes.doubles);
  heap.u32[struct + BOX_ARRAY.dimensions] = boxes.width >> 1;
  heap.u32[struct + BOX_ARRAY.flags] = checkFlag('skipEmpty', skipEmpty) ? BP_SKIP_EMPTY : 0;
  heap.u32[struct + BOX_ARRAY.boxes] = boxes.address;
  heap.u32[struct + BOX_ARRAY.count] = boxes.rows;
  heap.u32[struct + BOX_ARRAY.filters] = filters;
  return struct << 2;
}

/** @internal */
export function searchFlags(sort: boolean, candidates: boolean): number {
  return (checkFlag('sort', sort) ? 0 : BP_UNORDERED) | (checkFlag('candidates', candidates) ? BP_CANDIDATES : 0);
}

/** Sweep and prune. It holds settings and working memory, not boxes. */
export class Sweep extends Owner {
  readonly axis: Axis;

  constructor(options: SweepOptions = NO_OPTIONS) {
    checkKeys('options', options, SWEEP_KEYS);
    const { axis = 'auto', maxPairs } = options;
    const mode = checkChoice('axis', axis, AXES);
    super(SAP, PAIR_SET, maxPairs);
    native.bp_sap_set_axis(this.object, mode);
    this.axis = axis;
  }

  /** What the next search will sweep along. */
  get nextAxis(): Exclude<Axis, 'variance'> {
    return AXES[native.bp_sap_next_axis(this.object)] as Exclude<Axis, 'variance'>;
  }

  /** The variances of the centres on x, y and z, from which 'variance' chose the next axis. In other modes, 0. */
  variances(out?: Float64Array): Float64Array {
    const variances = arrayFor(out, Float64Array, 3);
    native.bp_sap_variances(this.object, RETURNED);
    copyFloats(heap.f64, RETURNED >> 3, 3, variances);
    return variances;
  }

  /** As `overlaps`, along this sweep's axis. */
  @borrows
  find<Out extends PairList | undefined = undefined>(
    boxes: Rows, options: SweepFindOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Uint32Array> {
    checkKeys('options', options, FIND_KEYS);
    const { other, filters, otherFilters, margin = 0, sort = true, skipEmpty = false, candidates = false } = options;
    checkLength('margin', margin);
    if (candidates && this.axis === 'auto') throw badValue('candidates', 'only a Sweep with an axis has them');
    if (otherFilters !== undefined && other === undefined) throw badValue('otherFilters', 'there is no other');
    const width = 2 * dimensionsOf(options.dimensions, 2, boxes, other);
    const firstRows = readExact('boxes', boxes, width);
    const first = describeBoxes(firstRows, readFilters(FILTERS, filters, firstRows.rows), skipEmpty);
    const otherRows = other === undefined ? undefined : readExact('other', other, width);
    const second = otherRows
      ? describeBoxes(otherRows, readFilters(OTHER_FILTERS, otherFilters, otherRows.rows), skipEmpty)
      : 0;

    native.bp_sap_set_flags(this.object, searchFlags(sort, candidates));
    native.bp_sap_set_margin_double(this.object, margin);
    const status = native.bp_sap_find_boxes(this.object, first, second, this.results);
    if (status === BP_OK) return takeSet(this.results, out);
    const failure = new Failure(status, native.bp_sap_error, this.object);
    if (status !== BP_ERR_BOX) this.trim(); // it may hold most of the memory that there is
    throw failure.blameEither('boxes', firstRows.rows, 'other');
  }

  /** Gives the working memory back for other objects to use. */
  trim(): void {
    native.bp_sap_trim(this.object);
    this.trimPairSet();
  }
}

/** @internal The functions keep their working memory for the next call, unless they found more pairs than this. */
export const MOST_PAIRS_KEPT = 2 ** 23;

let shared: Sweep | undefined;

/**
 * Finds every pair of boxes that overlap or touch, as i, j, i, j, … with i < j, sorted.
 *
 * A box is 4 or 6 numbers, minima first. A Float32Array is searched in 32 bits and anything else in 64, exactly.
 */
export function overlaps<Out extends PairList | undefined = undefined>(
  boxes: Rows, options?: OverlapOptions, out?: Out,
): Result<Out, Uint32Array> {
  shared ??= new Sweep();
  const result = shared.find(boxes, options, out);
  if ((out ? out.count : (result as Uint32Array).length >> 1) > MOST_PAIRS_KEPT) shared.trim();
  return result;
}
