/** The part of a World that owns the library's world: its type, dimensions, settings and memory. */
import { failureOf } from './errors.js';
import { refuseFlat, shownDimensions, type Form } from './forms.js';
import { BP_ERR_BOX, BP_OK, RETURNED, native, type Address, type Status } from './native.js';
import { checkInteger, checkLength } from './options.js';
import { Owner, created, describeConfig } from './owner.js';
import { borrows } from './scratch.js';
import { NO_ID, type Dimensions, type Dtype } from './types.js';

/** @internal In the order of BP_FLOAT and BP_DOUBLE. */
export const DTYPES: readonly Dtype[] = ['float32', 'float64'];

export abstract class Store extends Owner {
  /** @internal The dimensions of the library's world. */
  protected axes: Dimensions = 3;
  /** @internal Whether the first rows may yet change them: 'assumed' takes a flat array to have the present ones. */
  protected choice: 'made' | 'assumed' | 'open' = 'made';
  /** @internal */
  protected readonly maxPairs: number | undefined;
  /** @internal What `reserve` was asked for, in case the dimensions change. */
  private reserved = [0, 0];

  /** @internal */
  protected constructor(maxPairs: number | undefined) {
    super('world', 'hits', maxPairs);
    this.maxPairs = maxPairs;
  }

  /** Of every box, point and direction. A world that was told none and has had no box says 3. */
  get dimensions(): Dimensions {
    return this.axes;
  }

  get dtype(): Dtype {
    return DTYPES[native.bp_world_type(this.object)];
  }

  /** How many boxes there are, counting every edit so far. */
  get size(): number {
    return native.bp_world_box_count(this.object);
  }

  /** How many bytes the boxes, their pairs and their index take. */
  get memory(): number {
    return native.bp_world_memory(this.object);
  }

  /** Pairs every box as if grown by so much on each side, from the next update on. */
  get margin(): number {
    return native.bp_world_margin(this.object);
  }

  set margin(margin: number) {
    checkLength('margin', margin, Infinity);
    this.check('margin', native.bp_world_set_margin_double(this.object, margin));
  }

  /** Silences flicker: a lesser move causes no event, and pairs may have a gap of up to four skins. */
  get skin(): number {
    return native.bp_world_skin(this.object);
  }

  set skin(skin: number) {
    checkLength('skin', skin, Infinity);
    this.check('skin', native.bp_world_set_skin_double(this.object, skin));
  }

  /** Makes room for so many boxes and pairs in all, so that growing to them never copies the world. */
  reserve(boxes: number, pairs = 0): void {
    checkInteger('boxes', boxes, 0, NO_ID);
    checkInteger('pairs', pairs, 0, NO_ID);
    this.check('reserve', native.bp_world_reserve(this.object, boxes, pairs));
    this.reserved = [boxes, pairs];
  }

  /** Gives back the memory that the present content does not need, for other objects to use. */
  trim(): void {
    this.check('trim', native.bp_world_trim(this.object));
    native.bp_hits_trim(this.results);
    this.reserved = [0, 0];
  }

  /** @internal Takes over a world of the library's, in place of the one before. */
  protected hold(world: Address): void {
    native.bp_world_destroy(this.owned.object);
    this.owned.object = world;
    this.axes = native.bp_world_dimensions(world) as Dimensions;
  }

  /** @internal */
  @borrows
  protected holdEmpty(dtype: Dtype, dimensions: Dimensions): void {
    const config = describeConfig(this.maxPairs);
    this.hold(created(native.bp_world_create_typed(config, DTYPES.indexOf(dtype), dimensions, RETURNED)));
  }

  /** @internal Gives a world that has never had a box the dimensions that some rows show. */
  protected follow(name: string, form: Form, rows: unknown, flatRows: number): void {
    const shown = shownDimensions(form, rows, flatRows);
    if (shown === undefined && this.choice === 'open') refuseFlat(name, rows);
    if (shown === undefined || shown === this.axes) return;
    const { dtype, margin, skin, reserved } = this;
    this.holdEmpty(dtype, shown);
    this.margin = margin;
    this.skin = skin;
    this.reserve(reserved[0], reserved[1]);
  }

  /** @internal */
  protected check(name: string, status: Status): void {
    if (status === BP_OK) return;
    throw failureOf(status, native.bp_world_error, this.object).blame(status === BP_ERR_BOX ? 'boxes' : name);
  }
}
