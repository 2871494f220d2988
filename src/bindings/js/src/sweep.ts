/** Searches for overlapping boxes, from scratch. */
import { badValue, failureOf, type Failure } from './errors.js';
import { FILTERS, OTHER_FILTERS, readFilters } from './filters.js';
import { BOX, dimensionsOf } from './forms.js';
import { readExact } from './input.js';
import type { PairList } from './lists.js';
import { BP_OK, BP_SKIP_EMPTY, BP_UNORDERED, RETURNED, heap, native, type Address, type Status } from './native.js';
import { NO_OPTIONS, checkChoice, checkCount, checkFlag, checkKeys, checkLength, checkNeeds } from './options.js';
import { takeCoordinates, takeSet } from './output.js';
import { Owner } from './owner.js';
import { borrowStruct, borrows, type Block } from './scratch.js';
import type { Boxes, Doubles, Filters, LimitOptions, Result, SearchOptions, Words } from './types.js';

/** One sweep along an axis, or along that on which the centres varied most last time; or the library's own search. */
export type Axis = 'x' | 'y' | 'z' | 'variance' | 'auto';

export interface SweepOptions extends LimitOptions {
  /** By default 'auto', which is the fastest. */
  axis?: Axis;
}

export interface OverlapOptions extends SearchOptions {
  /** A second set. Each pair is then (row of boxes, row of other). */
  other?: Boxes;
  otherCount?: number;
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

const AXES: readonly Axis[] = ['x', 'y', 'z', 'variance', 'auto']; // in the order of BP_AXIS_*
const SWEEP_KEYS = ['axis', 'maxPairs'];
const FIND_KEYS = [
  'dimensions', 'count', 'other', 'otherCount', 'margin', 'sort', 'skipEmpty', 'filters', 'otherFilters', 'candidates',
];
const BOX_ARRAY = { bytes: 32, type: 1, dimensions: 2, flags: 3, boxes: 4, count: 6, filters: 7 };
const BP_CANDIDATES = 2;

/** @internal A bp_box_array. */
export function describeBoxes(boxes: Block, filters: Address, skipEmpty: boolean): Address {
  const struct = borrowStruct(BOX_ARRAY.bytes);
  heap.u32[struct + BOX_ARRAY.type] = boxes.type;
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
    super('sap', 'pairs', maxPairs);
    native.bp_sap_set_axis(this.object, mode);
    this.axis = axis;
  }

  /** What the next search will sweep along. */
  get nextAxis(): Exclude<Axis, 'variance'> {
    return AXES[native.bp_sap_next_axis(this.object)] as Exclude<Axis, 'variance'>;
  }

  /** The variances of the centres on x, y and z, from which 'variance' chose the next axis. In other modes, 0. */
  variances<Out extends Float64Array | undefined = undefined>(out?: Out): Result<Out, Doubles> {
    native.bp_sap_variances(this.object, RETURNED);
    return takeCoordinates(RETURNED, 3, out);
  }

  /** As `overlaps`, along this sweep's axis. */
  @borrows
  find<Out extends PairList | undefined = undefined>(
    boxes: Boxes, options: SweepFindOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Words> {
    checkKeys('options', options, FIND_KEYS);
    const { other, otherCount, otherFilters, margin = 0, sort = true, skipEmpty = false, candidates = false } = options;
    if (candidates && this.axis === 'auto') throw badValue('candidates', 'only a Sweep with an axis has them');
    checkNeeds('otherFilters', otherFilters, 'other', other);
    checkNeeds('otherCount', otherCount, 'other', other);
    const dimensions = dimensionsOf(options.dimensions, BOX, 'boxes', boxes, other) ?? 3;
    const rows = readExact('boxes', boxes, BOX, dimensions, checkCount('count', options.count));
    const first = describeBoxes(rows, readFilters(FILTERS, options.filters, rows), skipEmpty);
    let second = 0;
    if (other !== undefined) {
      const otherRows = readExact('other', other, BOX, dimensions, checkCount('otherCount', otherCount));
      second = describeBoxes(otherRows, readFilters(OTHER_FILTERS, otherFilters, otherRows), skipEmpty);
    }
    const status = native.bp_sap_find_boxes(this.settle(sort, margin, candidates), first, second, this.results);
    if (status !== BP_OK) throw this.fail(status).blameEither('boxes', rows.rows, 'other');
    return takeSet(this.results, out);
  }

  /** Gives the working memory back for other objects to use. */
  trim(): void {
    native.bp_sap_trim(this.object);
    this.trimPairSet();
  }

  /** @internal The search, with its settings for one call. No code of the caller's may run before that call. */
  settle(sort: boolean, margin: number, candidates = false): Address {
    checkLength('margin', margin);
    native.bp_sap_set_flags(this.object, searchFlags(sort, candidates));
    native.bp_sap_set_margin_double(this.object, margin);
    return this.object;
  }

  /** @internal A search that failed may hold most of the memory that there is. */
  fail(status: Status): Failure {
    const failure = failureOf(status, native.bp_sap_error, this.object);
    this.trim();
    return failure;
  }
}

let shared: Sweep | undefined;

/** @internal The search that all the functions use. */
export function sharedSweep(): Sweep {
  return (shared ??= new Sweep());
}

/** @internal The functions keep their working memory for the next call, unless they found more pairs than this. */
export const MOST_PAIRS_KEPT = 2 ** 23;

/** @internal */
export function trimIfLarge(found: PairList | Words): void {
  if (('count' in found ? found.count : found.length >> 1) > MOST_PAIRS_KEPT) sharedSweep().trim();
}

/**
 * Finds every pair of boxes that overlap or touch, as i, j, i, j, … with i < j, sorted.
 *
 * A box is 4 or 6 numbers, minima first. A Float32Array is searched in 32 bits and anything else in 64, exactly.
 */
export function overlaps<Out extends PairList | undefined = undefined>(
  boxes: Boxes, options?: OverlapOptions, out?: Out,
): Result<Out, Words> {
  const found = sharedSweep().find(boxes, options, out);
  trimIfLarge(found);
  return found;
}
