/** The public types of arguments and results. */

/** Rows of numbers: one flat array, typed or not, or an array of rows. */
export type Rows = ArrayLike<number> | readonly ArrayLike<number>[];

/** An array of 2 or 3 numbers, or an object such as three.js's `Vector3`. */
export type Point = ArrayLike<number> | Vector;
export type Points = Point | readonly Point[];

/** An array of minima and then maxima, an object such as rbush takes, or one such as three.js's `Box3`. */
export type Box =
  | ArrayLike<number>
  | { minX: number; minY: number; minZ?: number; maxX: number; maxY: number; maxZ?: number }
  | { min: Vector; max: Vector };
export type Boxes = Box | readonly Box[];

/** Each is an inward normal and an offset: as numbers, or as three.js's `Plane`. */
export type Planes = Rows | readonly { normal: Vector; constant: number }[];

/** 16 numbers, column-major, or three.js's `Matrix4`. */
export type Matrix = ArrayLike<number> | { elements: ArrayLike<number> };

interface Vector { x: number; y: number; z?: number }

/** One id or several. An id is any integer from 0 to 2³² − 2 that the caller likes. */
export type Ids = number | ArrayLike<number> | { count: number; ids: Uint32Array };

/** Typed arrays on an ordinary ArrayBuffer, as WebGPU and `postMessage` want them, in any version of TypeScript. */
export type Bytes = ReturnType<Uint8Array['slice']>;
export type Words = ReturnType<Uint32Array['slice']>;
export type Integers = ReturnType<Int32Array['slice']>;
export type Doubles = ReturnType<Float64Array['slice']>;

/** One value for all rows, or one for each. */
export type PerRow<Value> = Value | ArrayLike<Value>;

export type Dimensions = 2 | 3;

export type Dtype = 'float32' | 'float64';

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
  group: Integers;
  scene: Integers;
  static: Bytes;
}

export interface LimitOptions {
  /** The most pairs that a result may hold; by default 2²⁷. More is an error, never a shortened list. */
  maxPairs?: number;
}

export interface CountOptions {
  /** Reads only the first so many rows of each array, as of a pool. */
  count?: number;
}

export interface SearchOptions extends CountOptions {
  /** A flat array needs them. Rows and objects show their own. */
  dimensions?: Dimensions;
  filters?: Filters;
  /** False gives the same pairs sooner, in any order. */
  sort?: boolean;
}

export interface Events<Pairs = Words> {
  begun: Pairs;
  /** Apply these first: an id that was removed and added again is a new box, so a pair can be in both. */
  ended: Pairs;
}

export interface Hits {
  /** `NO_ID` where there is no hit. */
  ids: Words;
  /** A distance, or a cast's t. Infinity where there is no hit. */
  distances: Doubles;
  /** Only with the option `normals`: 2 or 3 numbers for each hit, which are 0 for none and from inside a box. */
  normals?: Doubles;
}

export interface Neighbors {
  /** i, j, i, j, … */
  pairs: Words;
  /** For each pair, by how many cell vectors j is moved: 2 or 3 numbers, as the dimensions. All 0 without a cell. */
  shifts: Integers;
  distances: Doubles;
  /** Only with the option `vectors`: from i to the image of j, 2 or 3 numbers for each pair. */
  vectors?: Doubles;
}

/** What a call returns: its `out` if it was given one, and otherwise something new. */
export type Result<Out, Fresh> = Out extends undefined ? Fresh : NoInfer<Out>;
