/** Boxes that persist between frames. */
import { Failure, badType, badValue, outOfMemory } from './errors.js';
import { FILTER, FILTERS, copyFilters, readFilters } from './filters.js';
import { checkRowCount, readBoxes, readIds } from './input.js';
import { PairList, type IdList } from './lists.js';
import { BP_ERR_BOX, BP_ERR_ID, BP_OK, RETURNED, heap, native, returned, type Address, type Status } from './native.js';
import { NO_OPTIONS, checkInteger, checkKeys, checkLength, dimensionsOf, roundUp } from './options.js';
import { arrayFor, takeIds, takePairs, takeWords } from './output.js';
import { Queries } from './queries.js';
import { borrow, borrows, type Block } from './scratch.js';
import {
  NO_ID, type Dimensions, type Events, type FilterArrays, type Filters, type LimitOptions, type Result, type Rows,
} from './types.js';

/** One id or several. An id is any integer from 0 to 2³² − 2 that the caller likes. */
export type Ids = number | ArrayLike<number>;

export interface AddOptions {
  filters?: Filters;
}

export interface WorldOptions extends AddOptions, LimitOptions {
  /** Of every box, point and direction. By default those of the first boxes' rows, or else 3. */
  dimensions?: Dimensions;
  margin?: number;
  skin?: number;
}

const WORLD_KEYS = ['dimensions', 'filters', 'margin', 'skin', 'maxPairs'];
const ADD_KEYS = ['filters'];
const UNKNOWN_ID = 'no box has this id';

/**
 * Keeps boxes between frames, and reports the pairs that begin and end. Boxes at rest cost nothing.
 * They are held in 32 bits: doubles are rounded outward, so no pair is lost. An edit that throws changes nothing.
 */
export class World extends Queries {
  #margin = 0;
  #skin = 0;

  /** The first boxes get the ids 0 to n − 1. */
  constructor(boxes: Rows = [], options: WorldOptions = NO_OPTIONS) {
    checkKeys('options', options, WORLD_KEYS);
    const { dimensions, filters, margin = 0, skin = 0, maxPairs } = options;
    super(dimensionsOf(dimensions, 2, boxes), maxPairs);
    this.margin = margin;
    this.skin = skin;
    this.addNumbered(boxes, filters);
  }

  /** Pairs every box as if grown by so much on each side, from the next update on. */
  get margin(): number {
    return this.#margin;
  }

  set margin(margin: number) {
    checkLength('margin', margin);
    this.check('margin', native.bp_world_set_margin(this.object, roundUp(margin)));
    this.#margin = margin;
  }

  /** Trades exactness for calm: a lesser move causes no event, and pairs may have a gap of up to four skins. */
  get skin(): number {
    return this.#skin;
  }

  set skin(skin: number) {
    checkLength('skin', skin);
    this.check('skin', native.bp_world_set_skin(this.object, skin));
    this.#skin = skin;
  }

  /** How many pairs there were at the latest update. */
  get pairCount(): number {
    return native.bp_world_pair_count(this.object);
  }

  /** How many bytes the boxes, their pairs and their index take. */
  get memory(): number {
    return native.bp_world_memory(this.object);
  }

  @borrows
  add(ids: Ids, boxes: Rows, options: AddOptions = NO_OPTIONS): void {
    checkKeys('options', options, ADD_KEYS);
    const { address, rows } = readIds('ids', ids);
    this.addBoxes(address, this.readBoxesOf(boxes, rows), options.filters);
  }

  /** Replaces boxes. Sending one that has not changed is no edit. */
  @borrows
  move(ids: Ids, boxes: Rows): void {
    const { address, rows } = readIds('ids', ids);
    const moved = this.readBoxesOf(boxes, rows);
    this.check('ids', native.bp_world_move(this.object, address, moved.address, rows));
  }

  /** Removes boxes and their exclusions. Their pairs end at the next update. */
  @borrows
  remove(ids: Ids): void {
    const { address, rows } = readIds('ids', ids);
    this.check('ids', native.bp_world_remove(this.object, address, rows));
  }

  /** Removes every box. */
  clear(): void {
    this.check('clear', native.bp_world_clear(this.object));
  }

  /** Replaces whole filters: a field that is left out gets its default. */
  @borrows
  setFilters(ids: Ids, filters?: Filters): void {
    const { address, rows } = readIds('ids', ids);
    const structs = readFilters(FILTERS, filters, rows);
    this.check('ids', native.bp_world_set_filters(this.object, address, structs, rows));
  }

  /** Keeps particular pairs of ids from pairing, like the two ends of a joint. */
  @borrows
  exclude(pairs: Rows): void {
    const { address, rows } = readIds('pairs', pairs, 2);
    this.check('pairs', native.bp_world_exclude(this.object, address, rows));
  }

  /** Undoes `exclude`. */
  @borrows
  allow(pairs: Rows): void {
    const { address, rows } = readIds('pairs', pairs, 2);
    this.check('pairs', native.bp_world_allow(this.object, address, rows));
  }

  /** The pairs that `exclude` keeps apart, sorted. */
  @borrows
  exclusions(): Uint32Array {
    native.bp_world_exclusions(this.object, 0, 0, RETURNED);
    const count = returned(0);
    const pairs = borrow(2 * count);
    native.bp_world_exclusions(this.object, pairs, count, RETURNED);
    return takeWords(pairs, 2 * count);
  }

  /** Brings the pairs up to date with the edits, and gives those that began and ended, sorted. */
  update<Out extends Events<PairList> | undefined = undefined>(out?: Out): Result<Out, Events> {
    if (out !== undefined) checkEventLists(out); // beforehand, or the events would be lost
    this.check('update', native.bp_world_update(this.object));
    native.bp_world_begun(RETURNED, this.object);
    const begun = takePairs(out?.begun);
    native.bp_world_ended(RETURNED, this.object);
    const ended = takePairs(out?.ended);
    return (out ?? { begun, ended }) as Result<Out, Events>;
  }

  /** All pairs as of the latest update, sorted. */
  pairs<Out extends PairList | undefined = undefined>(out?: Out): Result<Out, Uint32Array> {
    this.check('pairs', native.bp_world_pairs(this.object, RETURNED));
    return takePairs(out);
  }

  /** The ids that one box would pair with if the world were updated now, ascending. */
  @borrows
  partners<Out extends IdList | undefined = undefined>(id: number, out?: Out): Result<Out, Uint32Array> {
    checkInteger('id', id, 0, NO_ID - 1);
    const ids = borrow(this.size);
    const status = native.bp_world_partners(this.object, id, ids, this.size, RETURNED);
    if (status !== BP_OK) throw status === BP_ERR_ID ? badValue('id', UNKNOWN_ID) : outOfMemory();
    return takeIds(ids, returned(0), out);
  }

  has(id: number): boolean {
    heap.u32[RETURNED >> 2] = id;
    return id >>> 0 === id && native.bp_world_get(this.object, RETURNED, 0, 0, 1) === BP_OK;
  }

  /** The ids of all boxes, ascending. */
  @borrows
  ids<Out extends IdList | undefined = undefined>(out?: Out): Result<Out, Uint32Array> {
    const ids = borrow(this.size);
    if (native.bp_world_ids(this.object, ids, this.size, RETURNED) !== BP_OK) throw outOfMemory();
    return takeIds(ids, returned(0), out);
  }

  /** The boxes of some ids as they are held, flat, without the margin. */
  @borrows
  boxes(ids: Ids, out?: Float32Array): Float32Array {
    const { dimensions } = this;
    const wanted = readIds('ids', ids);
    const boxes = arrayFor(out, Float32Array, 2 * dimensions * wanted.rows);
    const held = borrow(6 * wanted.rows);
    this.read(wanted, held, 0);
    for (let corner = 0; corner < 2 * wanted.rows; corner++) {
      for (let axis = 0; axis < dimensions; axis++) {
        boxes[corner * dimensions + axis] = heap.f32[(held >> 2) + 3 * corner + axis];
      }
    }
    return boxes;
  }

  /** The filters of some ids, in a form that `add` and `setFilters` take. */
  @borrows
  filters(ids: Ids): FilterArrays {
    const wanted = readIds('ids', ids);
    const held = borrow(FILTER.words * wanted.rows);
    this.read(wanted, 0, held);
    return copyFilters(held, wanted.rows);
  }

  /** Makes room for so many boxes and pairs in all, so that growing to them never copies the world. */
  reserve(boxes: number, pairs = 0): void {
    checkInteger('boxes', boxes, 0, NO_ID);
    checkInteger('pairs', pairs, 0, NO_ID);
    this.check('reserve', native.bp_world_reserve(this.object, boxes, pairs));
  }

  /** Gives back the memory that the present content does not need, for other objects to use. */
  trim(): void {
    this.check('trim', native.bp_world_trim(this.object));
    this.trimPairSet();
  }

  @borrows
  private addNumbered(boxes: Rows, filters: Filters | undefined): void {
    const added = readBoxes('boxes', boxes, this.dimensions);
    const ids = borrow(added.rows);
    for (let id = 0; id < added.rows; id++) heap.u32[(ids >> 2) + id] = id;
    this.addBoxes(ids, added, filters);
  }

  private addBoxes(ids: Address, { address, rows }: Block, filters: Filters | undefined): void {
    const structs = readFilters(FILTERS, filters, rows);
    this.check('ids', native.bp_world_add(this.object, ids, address, structs, rows));
  }

  private readBoxesOf(boxes: Rows, count: number): Block {
    const block = readBoxes('boxes', boxes, this.dimensions);
    checkRowCount('boxes', block.rows, count);
    return block;
  }

  private read(ids: Block, boxes: Address, filters: Address): void {
    if (native.bp_world_get(this.object, ids.address, boxes, filters, ids.rows) === BP_OK) return;
    let row = 0;
    while (this.has(heap.u32[(ids.address >> 2) + row])) row++;
    throw badValue('ids', UNKNOWN_ID, row);
  }

  private check(name: string, status: Status): void {
    if (status === BP_OK) return;
    throw new Failure(status, native.bp_world_error, this.object).blame(status === BP_ERR_BOX ? 'boxes' : name);
  }
}

function checkEventLists(out: Partial<Events<unknown>> | null): void {
  if (out?.begun instanceof PairList && out.ended instanceof PairList && out.begun !== out.ended) return;
  throw badType('out', '{ begun, ended } with a PairList each', out);
}
