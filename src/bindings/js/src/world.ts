/** Boxes that persist between frames. */
import { Failure, NO_ROW, badType, badValue, outOfMemory } from './errors.js';
import { FILTER, FILTERS, copyFilters, readFilters } from './filters.js';
import { BOX, dimensionsOf, loose, looseRow, typeOfArray } from './forms.js';
import { checkRowCount, readExact, readIds } from './input.js';
import type { IdList, PairList } from './lists.js';
import {
  BP_ERR_ID, BP_ERR_LIMIT, BP_OK, BP_SKIP_EMPTY, RETURNED, SINGLE, heap, native, returned, type Address,
} from './native.js';
import { ALL, NO_OPTIONS, checkChoice, checkCount, checkFlag, checkInteger, checkKeys } from './options.js';
import { checkTwoLists, takeCoordinates, takeIds, takePairs, takeWords } from './output.js';
import { describeConfig } from './owner.js';
import { Queries } from './queries.js';
import { ROOM_BYTES, borrow, borrowRows, borrows, type Block } from './scratch.js';
import { BESIDE_ROW, putSingle } from './single.js';
import { DTYPES } from './store.js';
import {
  NO_ID,
  type Boxes, type Bytes, type CountOptions, type Dimensions, type Doubles, type Dtype, type Events, type FilterArrays,
  type Filters, type Ids, type LimitOptions, type Result, type Rows, type Words,
} from './types.js';

export interface MoveOptions extends CountOptions {
  /** A box with NaN, or with min > max, is held as one that nothing meets, instead of being an error. */
  skipEmpty?: boolean;
}

export interface AddOptions extends MoveOptions {
  filters?: Filters;
}

export interface WorldOptions extends AddOptions, LimitOptions {
  /** Of every box, point and direction. By default those of the first boxes, unless they are a flat array. */
  dimensions?: Dimensions;
  /** 'float32' makes a smaller world, which rounds its boxes outward: no pair is lost, but near misses may pair. */
  dtype?: Dtype;
  margin?: number;
  skin?: number;
}

const COUNT_KEYS = ['count'];
const MOVE_KEYS = [...COUNT_KEYS, 'skipEmpty'];
const ADD_KEYS = [...MOVE_KEYS, 'filters'];
const LOAD_KEYS = ['maxPairs'];
const WORLD_KEYS = ['dimensions', 'dtype', 'margin', 'skin', ...ADD_KEYS, ...LOAD_KEYS];
const UNKNOWN_ID = 'no box has this id';

function editFlags({ skipEmpty = false }: MoveOptions): number {
  return checkFlag('skipEmpty', skipEmpty) ? BP_SKIP_EMPTY : 0;
}

/**
 * Keeps boxes between frames, and reports the pairs that begin and end, exactly as `overlaps` finds them.
 * Boxes at rest cost nothing. An edit that throws changes nothing.
 */
export class World extends Queries {
  /** @internal Whether the latest events have yet to reach the caller, because there was no memory for their copy. */
  private owesEvents = false;

  /** The first boxes get the ids 0 to n − 1. */
  constructor(boxes: Boxes = [], options: WorldOptions = NO_OPTIONS) {
    checkKeys('options', options, WORLD_KEYS);
    const { dtype = 'float64', margin = 0, skin = 0, maxPairs } = options;
    checkChoice('dtype', dtype, DTYPES);
    const dimensions = dimensionsOf(options.dimensions, BOX, 'boxes', boxes);
    super(maxPairs);
    try {
      this.holdEmpty(dtype, dimensions ?? 3);
      this.margin = margin;
      this.skin = skin;
      this.addNumbered(boxes, options);
    } catch (error) {
      this.dispose();
      throw error;
    }
    if (dimensions === undefined) this.choice = 'open';
  }

  /** The world that `toBytes` wrote, in this release or an earlier one, or that the C or Python library saved. */
  static fromBytes(bytes: Uint8Array | ArrayBuffer, options: LimitOptions = NO_OPTIONS): World {
    checkKeys('options', options, LOAD_KEYS);
    const isBuffer = /^\[object (Shared)?ArrayBuffer]$/.test(Object.prototype.toString.call(bytes));
    if (!isBuffer && typeOfArray(bytes) !== 'Uint8Array') throw badType('bytes', 'a Uint8Array or its buffer', bytes);
    const world = new World([], options);
    try {
      world.load(isBuffer ? new Uint8Array(bytes) : bytes as Uint8Array);
    } catch (error) {
      world.dispose();
      throw error;
    }
    return world;
  }

  /** The whole world, with its pending edits: the next update of a copy gives the same events as this one's. */
  @borrows
  toBytes(): Bytes {
    const measured = native.bp_world_save(this.object, 0, 0, RETURNED);
    if (measured !== BP_ERR_LIMIT) this.check('toBytes', measured);
    const { address, rows } = borrowRows(returned(0) >>> 0, 1, 1);
    this.check('toBytes', native.bp_world_save(this.object, address, rows, RETURNED));
    return heap.u8.slice(address, address + rows);
  }

  /** How many pairs there were at the latest update. */
  get pairCount(): number {
    return native.bp_world_pair_count(this.object);
  }

  add(ids: Ids, boxes: Boxes, options?: AddOptions): void;
  add(id: number, minX: number, minY: number, maxX: number, maxY: number, options?: AddOptions): void;
  add(id: number, minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number,
    options?: AddOptions): void;
  add(ids: Ids, a: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown, f?: unknown, g?: unknown): void {
    if (typeof a !== 'number') this.addAny(ids, a, b);
    else if (typeof e !== 'number') this.addAny(ids, looseRow('box', 4, a, b, c, d), e);
    else this.addAny(ids, looseRow('box', 6, a, b, c, d, e, f), g);
  }

  /** Replaces boxes. Sending one that has not changed is no edit. */
  move(ids: Ids, boxes: Boxes, options?: MoveOptions): void;
  move(id: number, minX: number, minY: number, maxX: number, maxY: number, options?: MoveOptions): void;
  move(id: number, minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number,
    options?: MoveOptions): void;
  move(ids: Ids, a: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown, f?: unknown, g?: unknown): void {
    if (typeof a !== 'number') this.moveAny(ids, a, b);
    else if (typeof e !== 'number') this.moveAny(ids, looseRow('box', 4, a, b, c, d), e);
    else this.moveAny(ids, looseRow('box', 6, a, b, c, d, e, f), g);
  }

  /** Removes boxes and their exclusions. Their pairs end at the next update. */
  @borrows
  remove(ids: Ids, options: CountOptions = NO_OPTIONS): void {
    const { address, rows } = readCountedIds(ids, options, COUNT_KEYS);
    this.check('ids', native.bp_world_remove(this.object, address, rows));
  }

  /** Removes every box. */
  clear(): void {
    this.check('clear', native.bp_world_clear(this.object));
  }

  /** Replaces whole filters: a field that is left out gets its default. */
  @borrows
  setFilters(ids: Ids, filters?: Filters, options: CountOptions = NO_OPTIONS): void {
    const given = readCountedIds(ids, options, COUNT_KEYS);
    const structs = readFilters(FILTERS, filters, given);
    this.check('ids', native.bp_world_set_filters(this.object, given.address, structs, given.rows));
  }

  /** Keeps particular pairs of ids from pairing, like the two ends of a joint. */
  @borrows
  exclude(pairs: Rows | PairList): void {
    const { address, rows } = readIds('pairs', pairs, 2);
    this.check('pairs', native.bp_world_exclude(this.object, address, rows));
  }

  /** Undoes `exclude`. */
  @borrows
  allow(pairs: Rows | PairList): void {
    const { address, rows } = readIds('pairs', pairs, 2);
    this.check('pairs', native.bp_world_allow(this.object, address, rows));
  }

  /** The pairs that `exclude` keeps apart, sorted. */
  @borrows
  exclusions(): Words {
    native.bp_world_exclusions(this.object, 0, 0, RETURNED);
    const count = returned(0);
    const pairs = borrow(2 * count);
    native.bp_world_exclusions(this.object, pairs, count, RETURNED);
    return takeWords(pairs, 2 * count);
  }

  /** Brings the pairs up to date with the edits, and gives those that began and ended. If it throws, call it again. */
  update<Out extends Events<PairList> | undefined = undefined>(out?: Out): Result<Out, Events> {
    checkTwoLists(out, out?.begun, out?.ended, 'begun, ended');
    if (!this.owesEvents) this.check('update', native.bp_world_update(this.object));
    this.owesEvents = true;
    native.bp_world_begun(RETURNED, this.object);
    const begun = takePairs(out?.begun);
    native.bp_world_ended(RETURNED, this.object);
    const ended = takePairs(out?.ended);
    this.owesEvents = false;
    return (out ?? { begun, ended }) as Result<Out, Events>;
  }

  /** All pairs as of the latest update, sorted. */
  pairs<Out extends PairList | undefined = undefined>(out?: Out): Result<Out, Words> {
    this.check('pairs', native.bp_world_pairs(this.object, RETURNED));
    return takePairs(out);
  }

  /** The ids that one box would pair with if the world were updated now, ascending. */
  @borrows
  partners<Out extends IdList | undefined = undefined>(id: number, out?: Out): Result<Out, Words> {
    checkInteger('id', id, 0, NO_ID - 1);
    for (let room = ROOM_BYTES >> 2; ; room = returned(0)) {
      const ids = borrow(room);
      const status = native.bp_world_partners(this.object, id, ids, room, RETURNED);
      if (status === BP_OK) return takeIds(ids, returned(0), out);
      if (status !== BP_ERR_LIMIT) throw status === BP_ERR_ID ? badValue('id', UNKNOWN_ID) : outOfMemory();
    }
  }

  has(id: number): boolean {
    heap.u32[RETURNED >> 2] = id;
    return id >>> 0 === id && native.bp_world_get_boxes(this.object, RETURNED, 0, 0, 1) === BP_OK;
  }

  /** The ids of all boxes, ascending. */
  @borrows
  ids<Out extends IdList | undefined = undefined>(out?: Out): Result<Out, Words> {
    const ids = borrow(this.size);
    if (native.bp_world_ids(this.object, ids, this.size, RETURNED) !== BP_OK) throw outOfMemory();
    return takeIds(ids, returned(0), out);
  }

  /** The boxes of some ids, flat, without the margin. An empty one is NaN. */
  @borrows
  boxes<Out extends Float32Array | Float64Array | undefined = undefined>(ids: Ids, out?: Out): Result<Out, Doubles> {
    const wanted = readIds('ids', ids);
    const { address, rows, width } = borrowRows(wanted.rows, 2 * this.axes, 8);
    this.read(wanted, address, 0);
    return takeCoordinates(address, rows * width, out);
  }

  /** The filters of some ids, in a form that `add` and `setFilters` take. */
  @borrows
  filters(ids: Ids): FilterArrays {
    const wanted = readIds('ids', ids);
    const held = borrow(FILTER.words * wanted.rows);
    this.read(wanted, 0, held);
    return copyFilters(held, wanted.rows);
  }

  /** @internal */
  @borrows
  private load(bytes: Uint8Array): void {
    const { address, rows } = borrowRows(bytes.length, 1, 1);
    heap.u8.set(bytes, address);
    const world = borrow(1);
    const status = native.bp_world_load(describeConfig(this.maxPairs), address, rows, world, RETURNED);
    if (status !== BP_OK) throw new Failure(status).blame('bytes', NO_ROW);
    this.hold(heap.i32[world >> 2]);
    // The bytes do not say whether an empty world had been told its 3 dimensions, or was still to learn them.
    this.choice = this.axes === 3 && this.size === 0 && this.pairCount === 0 ? 'assumed' : 'made';
  }

  /** @internal */
  @borrows
  private addNumbered(boxes: Boxes, options: AddOptions): void {
    const added = readExact('boxes', boxes, BOX, this.axes, checkCount('count', options.count));
    const ids = borrow(added.rows);
    const { u32 } = heap;
    for (let id = 0; id < added.rows; id++) u32[(ids >> 2) + id] = id;
    this.addRows(ids, added, options);
  }

  /** @internal */
  @borrows
  private addBoxes(ids: Ids, boxes: unknown, options: AddOptions = NO_OPTIONS): void {
    const { address, rows, most } = readCountedIds(ids, options, ADD_KEYS);
    if (this.choice !== 'made') this.follow('boxes', BOX, boxes, most === ALL ? rows : NaN);
    const added = readExact('boxes', boxes, BOX, this.axes, most);
    checkRowCount('boxes', added.rows, rows);
    this.addRows(address, added, options);
    if (rows > 0) this.choice = 'made';
  }

  /** @internal */
  private addAny(ids: Ids, boxes: unknown, options: unknown): void {
    loose.depth++;
    try {
      this.addBoxes(ids, boxes, options as AddOptions);
    } finally {
      loose.depth--;
    }
  }

  /** @internal */
  private addRows(ids: Address, boxes: Block, options: AddOptions): void {
    const filters = readFilters(FILTERS, options.filters, boxes);
    const flags = editFlags(options);
    this.check('ids', native.glue_add(this.object, ids, boxes.type, flags, boxes.address, boxes.rows, filters));
  }

  /** @internal */
  private moveAny(ids: Ids, boxes: unknown, options: unknown): void {
    const isOne = typeof ids === 'number' && ids >>> 0 === ids && options === undefined;
    if (isOne && putSingle('box', boxes, BOX, this.axes)) {
      heap.u32[(SINGLE + BESIDE_ROW) >> 2] = ids;
      this.check('ids', native.glue_move_one(this.object, SINGLE));
    } else {
      loose.depth++;
      try {
        this.moveBoxes(ids, boxes, options as MoveOptions);
      } finally {
        loose.depth--;
      }
    }
  }

  /** @internal */
  @borrows
  private moveBoxes(ids: Ids, boxes: unknown, options: MoveOptions = NO_OPTIONS): void {
    const { address, rows, most } = readCountedIds(ids, options, MOVE_KEYS);
    const moved = readExact('boxes', boxes, BOX, this.axes, most);
    checkRowCount('boxes', moved.rows, rows);
    const flags = editFlags(options);
    this.check('ids', native.glue_move(this.object, address, moved.type, flags, moved.address, rows));
  }

  /** @internal */
  private read(ids: Block, boxes: Address, filters: Address): void {
    if (native.bp_world_get_boxes(this.object, ids.address, boxes, filters, ids.rows) === BP_OK) return;
    let row = 0;
    while (this.has(heap.u32[(ids.address >> 2) + row])) row++;
    throw badValue('ids', UNKNOWN_ID, row);
  }
}

function readCountedIds(ids: Ids, options: CountOptions, keys: readonly string[]): Block {
  checkKeys('options', options, keys);
  const most = checkCount('count', options.count);
  const block = readIds('ids', ids, 1, most);
  if (most !== ALL) checkRowCount('ids', block.rows, most);
  return block;
}
