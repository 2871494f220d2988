/** The public types of arguments and results. */

/** Rows of numbers: one flat array, typed or not, or an array of rows. */
export type Rows = ArrayLike<number> | readonly ArrayLike<number>[];

/** One value for all rows, or one for each. */
export type PerRow<Value> = Value | ArrayLike<Value>;

export type Dimensions = 2 | 3;

/** The id of a hit that there is not. No box can have it. */
export const NO_ID = 0xffffffff;
/** The default group. */
export const NO_GROUP = -1;
/** The default scene. */
export const EVERY_SCENE = -1;

/** Which boxes a query sees. */
export interface Scope {
  /** The categories to take, as 64 bits; by default all. A negative number extends its sign, so `~bit` works. */
  mask?: PerRow<number | bigint>;
  /** A group to leave out, such as the asker's own. */
  group?: PerRow<number>;
  /** The one scene to look in. Boxes in `EVERY_SCENE` are seen too. */
  scene?: PerRow<number>;
}

/** Two boxes may pair when each one's category meets the other's mask, unless another field forbids it. */
export interface Filters {
  /** What a box is, as 64 bits; by default 1. */
  category?: PerRow<number | bigint>;
  /** The categories that it may pair with; by default all. A negative number extends its sign, so `~bit` works. */
  mask?: PerRow<number | bigint>;
  /** Boxes of one group, from 0 to 2³¹ − 1, ignore each other. */
  group?: PerRow<number>;
  /** Boxes of different scenes, from 0 to 65,534, ignore each other. */
  scene?: PerRow<number>;
  /** Static boxes ignore each other. They may still be moved. */
  static?: PerRow<boolean | number>;
}

/** The filters of some boxes, as `World.filters` reads them. */
export interface FilterArrays {
  category: BigUint64Array;
  mask: BigUint64Array;
  group: Int32Array;
  scene: Int32Array;
  static: Uint8Array;
}

export interface LimitOptions {
  /** The most pairs that a result may hold; by default 2²⁷. More is an error, never a shortened list. */
  maxPairs?: number;
}

export interface SearchOptions {
  /** Of flat arrays; by default 3. An array of rows shows its own. */
  dimensions?: Dimensions;
  filters?: Filters;
  /** False gives the same pairs sooner, in any order. */
  sort?: boolean;
}

export interface Events<Pairs = Uint32Array> {
  begun: Pairs;
  /** Apply these first: an id that was removed and added again is a new box, so a pair can be in both. */
  ended: Pairs;
}

export interface Hits {
  /** `NO_ID` where there is no hit. */
  ids: Uint32Array;
  /** A distance, or a cast's t. Infinity where there is no hit. */
  distances: Float32Array;
}

export interface Neighbors {
  /** i, j, i, j, … */
  pairs: Uint32Array;
  /** For each pair, by how many cell vectors j is moved: 2 or 3 numbers, as the dimensions. All 0 without a cell. */
  shifts: Int32Array;
  distances: Float64Array;
}

/** What a call returns: its `out` if it was given one, and otherwise something new. */
export type Result<Out, Fresh> = Out extends undefined ? Fresh : NoInfer<Out>;
