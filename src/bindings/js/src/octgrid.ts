/** The camera-aligned grid. */
import { failureOf } from './errors.js';
import { FILTERS, readFilters } from './filters.js';
import { BOX, POINT, dimensionsOf } from './forms.js';
import { readExact, readMatrix, readRow } from './input.js';
import type { IdList, PairList } from './lists.js';
import { BP_OK, RETURNED, native, returned, type Status } from './native.js';
import { NO_OPTIONS, checkChoice, checkCount, checkFlag, checkInteger, checkKeys, checkLength } from './options.js';
import { arrayFor, takeCoordinates, takeDoubles, takeIds, takeSet, takeWords } from './output.js';
import { Owner } from './owner.js';
import { borrows } from './scratch.js';
import { describeBoxes, searchFlags } from './sweep.js';
import type { Boxes, Bytes, Doubles, LimitOptions, Matrix, Point, Result, SearchOptions, Words } from './types.js';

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
  /** A box with NaN, or with min > max, is in no sector instead of being an error. */
  skipEmpty?: boolean;
  /** Reports every pair that shares a sector. */
  candidates?: boolean;
}

/** A right-handed camera looks along -z, and a left-handed one along +z. */
export type Handedness = 'right' | 'left';

const BP_BY_CENTER = 4;
const GRID_KEYS = ['jitter', 'seed', 'byCenter', 'maxPairs'];
const FIND_KEYS = ['dimensions', 'count', 'margin', 'sort', 'skipEmpty', 'filters', 'candidates'];
const HANDEDNESS: readonly Handedness[] = ['right', 'left'];
const Y_UP = [0, 1, 0];
const SECTORS = 8;

/**
 * Eight sectors around a camera. Each frame: set the view, `reset`, then `find`.
 * A sector's number is 4 if camera-space x is at or below its boundary, plus 2 if z is, plus 1 if y is.
 */
export class OctGrid extends Owner {
  readonly byCenter: boolean;
  private boxCount = 0;

  constructor(options: OctGridOptions = NO_OPTIONS) {
    checkKeys('options', options, GRID_KEYS);
    const { jitter = 10, seed = 0, byCenter = false, maxPairs } = options;
    checkLength('jitter', jitter);
    checkInteger('seed', seed, 0, Number.MAX_SAFE_INTEGER);
    checkFlag('byCenter', byCenter);
    super('octgrid', 'pairs', maxPairs);
    this.byCenter = byCenter;
    native.bp_octgrid_set_jitter_double(this.object, jitter);
    native.bp_octgrid_set_seed(this.object, BigInt(seed));
  }

  /** The affine matrix from world to camera space: 16 numbers, column-major. Reading gives a copy. */
  get view(): Doubles {
    native.bp_octgrid_view_double(this.object, RETURNED);
    return takeDoubles(RETURNED, 16);
  }

  set view(matrix: Matrix) {
    this.replaceView(matrix);
  }

  /** Sets the view of a camera at eye that looks at target. By default y is up. */
  @borrows
  lookAt(eye: Point, target: Point, up: Point = Y_UP, handedness: Handedness = 'right'): void {
    const from = readRow('eye', eye, POINT, 3).address;
    const to = readRow('target', target, POINT, 3).address;
    const upward = readRow('up', up, POINT, 3).address;
    const hand = checkChoice('handedness', handedness, HANDEDNESS);
    this.check('eye, target and up', native.bp_octgrid_look_at_double(this.object, from, to, upward, hand));
  }

  /** Starts a frame: empties the sectors, and moves each boundary to +jitter or -jitter at random. */
  reset(): void {
    native.bp_octgrid_reset(this.object);
    this.boxCount = 0;
  }

  /** Sorts the boxes into sectors, and finds the pairs within each, as exactly as `overlaps` does. */
  @borrows
  find<Out extends PairList | undefined = undefined>(
    boxes: Boxes, options: OctGridFindOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Words> {
    checkKeys('options', options, FIND_KEYS);
    const { margin = 0, sort = true, skipEmpty = false, candidates = false } = options;
    checkLength('margin', margin);
    const dimensions = dimensionsOf(options.dimensions, BOX, 'boxes', boxes) ?? 3;
    const rows = readExact('boxes', boxes, BOX, dimensions, checkCount('count', options.count));
    const described = describeBoxes(rows, readFilters(FILTERS, options.filters, rows), skipEmpty);
    native.bp_octgrid_set_flags(this.object, searchFlags(sort, candidates) | (this.byCenter ? BP_BY_CENTER : 0));
    native.bp_octgrid_set_margin_double(this.object, margin);
    this.check('boxes', native.bp_octgrid_find_boxes(this.object, described, this.results));
    this.boxCount = rows.rows;
    return takeSet(this.results, out);
  }

  /** The x, y and z boundaries in camera space; 0 before the first reset. */
  boundaries<Out extends Float32Array | Float64Array | undefined = undefined>(out?: Out): Result<Out, Doubles> {
    native.bp_octgrid_boundaries_double(this.object, RETURNED);
    return takeCoordinates(RETURNED, 3, out);
  }

  /** The sector of a point in world space. */
  @borrows
  sector(point: Point): number {
    const { address } = readRow('point', point, POINT, 3);
    return native.bp_octgrid_sector_double(this.object, address);
  }

  /** How many boxes each sector held in the latest search. */
  counts<Out extends Uint32Array | undefined = undefined>(out?: Out): Result<Out, Words> {
    native.bp_octgrid_counts(this.object, RETURNED);
    return takeWords(RETURNED, SECTORS, arrayFor(out, Uint32Array, SECTORS) as Words) as Result<Out, Words>;
  }

  /** For each box of the latest search, its sectors: bit s is set if it is in sector s. */
  boxSectors<Out extends Uint8Array | undefined = undefined>(out?: Out): Result<Out, Bytes> {
    const { object } = this;
    const sectors = arrayFor<Uint8Array>(out, Uint8Array, this.boxCount);
    for (let box = 0; box < this.boxCount; box++) sectors[box] = native.bp_octgrid_box_sectors(object, box);
    return sectors as Result<Out, Bytes>;
  }

  /** The boxes that were in one sector, ascending. */
  members<Out extends IdList | undefined = undefined>(sector: number, out?: Out): Result<Out, Words> {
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
  private replaceView(matrix: unknown): void {
    const { address } = readMatrix('view', matrix);
    this.check('view', native.bp_octgrid_set_view_double(this.object, address));
  }

  private check(name: string, status: Status): void {
    if (status === BP_OK) return;
    const failure = failureOf(status, native.bp_octgrid_error, this.object);
    this.trim(); // a search that failed may hold most of the memory that there is
    throw failure.blame(name);
  }
}
