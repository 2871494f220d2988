/** The forms that one row may have: an array of numbers, or the objects that other packages use. */
import { badType, badValue } from './errors.js';
import { heap } from './native.js';
import { checkChoice } from './options.js';
import type { Dimensions } from './types.js';

/** An object whose shape is yet to be checked. */
export type Fields = Partial<Record<string, unknown>>;

export interface Form {
  /** A row has `perAxis * dimensions + extra` numbers. */
  perAxis: number;
  extra: number;
  /** Those of an object, or undefined if it is none of this form. */
  dimensions: (object: Fields) => Dimensions | undefined;
  /** Writes an object's numbers to the heap's doubles. */
  put: (object: Fields, dimensions: number, at: number, name: string, row: number) => void;
  objects: string;
}

/** Such as 'Float32Array'. Unlike instanceof, it knows the typed arrays of an iframe or of Jest. */
export function typeOfArray(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) ? (value as Uint8Array)[Symbol.toStringTag] : undefined;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && typeOfArray(value) !== 'DataView');
}

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

export function putNumber(value: unknown, at: number, name: string, row: number): void {
  if (typeof value !== 'number') throw badType(name, 'a number', value, row);
  heap.f64[at] = value;
}

function vectorDimensions(vector: unknown): Dimensions | undefined {
  if (!isObject(vector) || vector.x === undefined) return undefined;
  return vector.z === undefined ? 2 : 3;
}

function refuseFields(name: string, values: unknown[], row: number): TypeError {
  return badType(name, 'a number', values.find((value) => typeof value !== 'number'), row);
}

/** An object's fields pass through no call, for which the engine would box them unless it inlined the call. */
function putVector(vector: unknown, dimensions: number, at: number, name: string, row: number): void {
  if (!isObject(vector)) throw badType(name, '{ x, y }', vector, row);
  const { x, y } = vector;
  const z = dimensions === 3 ? vector.z : 0;
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') throw refuseFields(name, [x, y, z], row);
  const { f64 } = heap;
  f64[at] = x;
  f64[at + 1] = y;
  if (dimensions === 3) f64[at + 2] = z;
}

function putEdges(box: Fields, dimensions: number, at: number, name: string, row: number): void {
  const { minX, minY, maxX, maxY } = box;
  const minZ = dimensions === 3 ? box.minZ : 0;
  const maxZ = dimensions === 3 ? box.maxZ : 0;
  if (typeof minX !== 'number' || typeof minY !== 'number' || typeof minZ !== 'number'
    || typeof maxX !== 'number' || typeof maxY !== 'number' || typeof maxZ !== 'number') {
    throw refuseFields(name, [minX, minY, minZ, maxX, maxY, maxZ], row);
  }
  const { f64 } = heap;
  f64[at] = minX;
  f64[at + 1] = minY;
  f64[at + dimensions] = maxX;
  f64[at + dimensions + 1] = maxY;
  if (dimensions === 2) return;
  f64[at + 2] = minZ;
  f64[at + 5] = maxZ;
}

export const NUMBERS: Form = { perAxis: 1, extra: 0, dimensions: () => undefined, put: putVector, objects: '' };

export const POINT: Form = { ...NUMBERS, dimensions: vectorDimensions, objects: ' or { x, y }' };

export const BOX: Form = {
  perAxis: 2,
  extra: 0,
  dimensions(box) {
    if (box.minX === undefined) return vectorDimensions(box.min);
    return box.minZ === undefined && box.maxZ === undefined ? 2 : 3;
  },
  put(box, dimensions, at, name, row) {
    if (box.minX === undefined) {
      putVector(box.min, dimensions, at, name, row);
      putVector(box.max, dimensions, at + dimensions, name, row);
    } else {
      putEdges(box, dimensions, at, name, row);
    }
  },
  objects: ', { minX, … } or { min, max }',
};

export const PLANE: Form = {
  perAxis: 1,
  extra: 1,
  dimensions: (plane) => vectorDimensions(plane.normal),
  put(plane, dimensions, at, name, row) {
    putVector(plane.normal, dimensions, at, name, row);
    putNumber(plane.constant, at + dimensions, name, row);
  },
  objects: ' or { normal, constant }',
};

export function widthOf(form: Form, dimensions: number): number {
  return form.perAxis * dimensions + form.extra;
}

/** Writes one row, an array or an object, to the heap's doubles. */
export function putRow(form: Form, value: unknown, dimensions: number, at: number, name: string, row: number): void {
  const width = widthOf(form, dimensions);
  if (isList(value)) {
    if (value.length !== width) throw badValue(name, `expected ${width} numbers, not ${value.length}`, row);
    for (let column = 0; column < width; column++) putNumber(value[column], at + column, name, row);
    return;
  }
  const shown = isObject(value) ? form.dimensions(value) : undefined;
  if (shown === undefined) throw badType(name, `${width} numbers${form.objects}`, value, row);
  if (shown !== dimensions) throw badValue(name, `expected ${dimensions} dimensions, not ${shown}`, row);
  form.put(value as Fields, dimensions, at, name, row);
}

/** Those of the first row, or of a flat array that is known to hold so many rows. */
export function shownDimensions(form: Form, rows: unknown, flatRows = NaN): Dimensions | undefined {
  const isNested = Array.isArray(rows) && isObject(rows[0]);
  const row: unknown = isNested ? rows[0] : rows;
  if (!isList(row)) return isObject(row) ? form.dimensions(row) : undefined;
  const width = isNested ? row.length : row.length / flatRows;
  if (width === widthOf(form, 2)) return 2;
  return isNested || width === widthOf(form, 3) ? 3 : undefined;
}

/** Six numbers are two points or three, so a guess would give wrong answers in silence. */
export function refuseFlat(name: string, rows: unknown): void {
  if (isList(rows) && rows.length > 0 && !isObject(rows[0])) {
    throw new TypeError(`${name}: a flat array needs the option dimensions, 2 or 3`);
  }
}

const DIMENSIONS = [2, 3];

/** Those that the caller gave, or else those that either set shows. Undefined if there are no rows. */
export function dimensionsOf(given: Dimensions | undefined, form: Form, name: string, set: unknown, other?: unknown) {
  if (given !== undefined) {
    checkChoice('dimensions', given, DIMENSIONS);
    return given;
  }
  const shown = shownDimensions(form, set) ?? shownDimensions(form, other);
  if (shown === undefined) {
    refuseFlat(name, set);
    refuseFlat('other', other);
  }
  return shown;
}

const LOOSE: Float64Array[][] = [];

/** How many calls are still to read their row. They nest when a getter among the options uses the package. */
export const loose = { depth: 0 };

/** A row of arguments that were plain numbers, as an array that is valid until the next such row of its length. */
export function looseRow(name: string, length: number, a: unknown, b: unknown, c?: unknown, d?: unknown, e?: unknown,
  f?: unknown): Float64Array {
  const rows = LOOSE[loose.depth] ??= [2, 3, 4, 6].map((size) => new Float64Array(size));
  const row = rows[Math.min(length, 5) - 2];
  row[0] = looseNumber(name, length, a);
  row[1] = looseNumber(name, length, b);
  if (length > 2) row[2] = looseNumber(name, length, c);
  if (length > 3) row[3] = looseNumber(name, length, d);
  if (length > 4) {
    row[4] = looseNumber(name, length, e);
    row[5] = looseNumber(name, length, f);
  }
  return row;
}

function looseNumber(name: string, length: number, value: unknown): number {
  if (typeof value !== 'number') throw badType(name, `${length} numbers`, value);
  return value;
}
