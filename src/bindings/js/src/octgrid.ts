/** The camera-aligned grid. */
import { Failure } from './errors.js';
import { FILTERS, readFilters } from './filters.js';
import { readBoxes, readFloats } from './input.js';
import type { IdList, PairList } from './lists.js';
import { BP_BY_CENTER, BP_OK, RETURNED, heap, native, returned, type Status } from './native.js';
import {
  NO_OPTIONS, checkChoice, checkFlag, checkInteger, checkKeys, checkLength, dimensionsOf, roundUp,
} from './options.js';
import { arrayFor, copyFloats, copyIntegers, takeIds, takeSet } from './output.js';
import { Owner, PAIR_SET, type Kind } from './owner.js';
import { borrow, borrows } from './scratch.js';
import { searchFlags } from './sweep.js';
import type { LimitOptions, Result, Rows, SearchOptions } from './types.js';

export interface OctGridOptions extends LimitOptions {
  /** How far each boundary lies from the camera; by default 10. */
  jitter?: number;
  /** Of the boundaries' random sequence; by default 0. */
  seed?: number;
  /** Puts a box in the sector of its centre only, so that a pair is missed while a boundary runs between the two. */
  byCenter?: boolean;
}

export interface OctGridFindOptions extends SearchOptions {
  /** Grows every box by so much on each side. */
  margin?: number;
  /** Reports every pair that shares a sector. */
  candidates?: boolean;
}

/** A right-handed camera looks along -z, and a left-handed one along +z. */
export type Handedness = 'right' | 'left';

const GRID: Kind = { create: native.bp_octgrid_create, destroy: native.bp_octgrid_destroy };
const GRID_KEYS = ['jitter', 'seed', 'byCenter', 'maxPairs'];
const FIND_KEYS = ['dimensions', 'margin', 'sort', 'filters', 'candidates'];
const HANDEDNESS: readonly Handedness[] = ['right', 'left'];
const Y_UP = [0, 1, 0];
const SECTORS = 8;

/**
 * Eight sectors around a camera. Each frame: set the view, `reset`, then `find`.
 * A sector's number is 4 if camera-space x is at or below its boundary, plus 2 if z is, plus 1 if y is.
 */
export class OctGrid extends Owner {
  readonly byCenter: boolean;
  #boxCount = 0;

  constructor(options: OctGridOptions = NO_OPTIONS) {
    checkKeys('options', options, GRID_KEYS);
    const { jitter = 10, seed = 0, byCenter = false, maxPairs } = options;
    checkLength('jitter', jitter);
    checkInteger('seed', seed, 0, Number.MAX_SAFE_INTEGER);
    super(GRID, PAIR_SET, maxPairs);
    this.byCenter = checkFlag('byCenter', byCenter);
    native.bp_octgrid_set_jitter(this.object, jitter);
    native.bp_octgrid_set_seed(this.object, BigInt(seed));
  }

  /** The affine matrix from world to camera space: 16 numbers, column-major. Reading gives a copy. */
  get view(): Float32Array {
    return this.copyView();
  }

  set view(matrix: ArrayLike<number>) {
    this.replaceView(matrix);
  }

  /** Sets the view of a camera at eye that looks at target. By default y is up. */
  @borrows
  lookAt(eye: ArrayLike<number>, target: ArrayLike<number>, up: ArrayLike<number> = Y_UP,
    handedness: Handedness = 'right'): void {
    const from = readFloats('eye', eye, 3);
    const to = readFloats('target', target, 3);
    const upward = readFloats('up', up, 3);
    const hand = checkChoice('handedness', handedness, HANDEDNESS);
    this.check('eye, target and up', native.bp_octgrid_look_at(this.object, from, to, upward, hand));
  }

  /** Starts a frame: empties the sectors, and moves each boundary to +jitter or -jitter at random. */
  reset(): void {
    native.bp_octgrid_reset(this.object);
    this.#boxCount = 0;
  }

  /** Sorts the boxes into sectors, and finds the pairs within each. Doubles are rounded outward to 32 bits. */
  @borrows
  find<Out extends PairList | undefined = undefined>(
    boxes: Rows, options: OctGridFindOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Uint32Array> {
    checkKeys('options', options, FIND_KEYS);
    const { dimensions, margin = 0, sort = true, candidates = false } = options;
    checkLength('margin', margin);
    const { address, rows } = readBoxes('boxes', boxes, dimensionsOf(dimensions, 2, boxes));
    const filters = readFilters(FILTERS, options.filters, rows);
    native.bp_octgrid_set_flags(this.object, searchFlags(sort, candidates) | (this.byCenter ? BP_BY_CENTER : 0));
    native.bp_octgrid_set_margin(this.object, boxes instanceof Float32Array ? margin : roundUp(margin));
    this.check('boxes', native.bp_octgrid_find(this.object, address, filters, rows, this.results));
    this.#boxCount = rows;
    return takeSet(this.results, out);
  }

  /** The x, y and z boundaries in camera space; 0 before the first reset. */
  boundaries(out?: Float32Array): Float32Array {
    const boundaries = arrayFor(out, Float32Array, 3);
    native.bp_octgrid_boundaries(this.object, RETURNED);
    copyFloats(heap.f32, RETURNED >> 2, 3, boundaries);
    return boundaries;
  }

  /** How many boxes each sector held in the latest search. */
  counts(out?: Uint32Array): Uint32Array {
    const counts = arrayFor(out, Uint32Array, SECTORS);
    native.bp_octgrid_counts(this.object, RETURNED);
    copyIntegers(heap.u32, RETURNED >> 2, SECTORS, counts);
    return counts;
  }

  /** For each box of the latest search, its sectors: bit s is set if it is in sector s. */
  boxSectors(out?: Uint8Array): Uint8Array {
    const { object } = this;
    const sectors = arrayFor(out, Uint8Array, this.#boxCount);
    for (let box = 0; box < this.#boxCount; box++) sectors[box] = native.bp_octgrid_box_sectors(object, box);
    return sectors;
  }

  /** The boxes that were in one sector, ascending. */
  members<Out extends IdList | undefined = undefined>(sector: number, out?: Out): Result<Out, Uint32Array> {
    checkInteger('sector', sector, 0, SECTORS - 1);
    native.bp_octgrid_members(RETURNED, this.object, sector);
    return takeIds(returned(0), returned(1), out);
  }

  /** Gives the working memory back for other objects to use. */
  trim(): void {
    native.bp_octgrid_trim(this.object);
    this.trimPairSet();
  }

  @borrows
  private copyView(): Float32Array {
    const start = borrow(16) >> 2;
    native.bp_octgrid_view(this.object, start << 2);
    return heap.f32.slice(start, start + 16);
  }

  @borrows
  private replaceView(matrix: unknown): void {
    this.check('view', native.bp_octgrid_set_view(this.object, readFloats('view', matrix, 16)));
  }

  private check(name: string, status: Status): void {
    if (status !== BP_OK) throw new Failure(status, native.bp_octgrid_error, this.object).blame(name);
  }
}
