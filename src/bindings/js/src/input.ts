/** Copies the caller's arrays into WebAssembly's memory, and checks them. */
import { NO_ROW, badType, badValue } from './errors.js';
import { heap, native, type Address } from './native.js';
import { borrowRows, type Block } from './scratch.js';

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

export function holdsBigInts(value: unknown): boolean {
  return value instanceof BigInt64Array || value instanceof BigUint64Array;
}

function isNested(list: ArrayLike<unknown>): boolean {
  return Array.isArray(list) && typeof list[0] === 'object' && isList(list[0]);
}

function copyNested(name: string, rows: ArrayLike<unknown>, width: number): Block {
  const block = borrowRows(rows.length, width, 8);
  const { f64 } = heap;
  for (let i = 0, at = block.address >> 3; i < rows.length; i++) {
    const row = rows[i];
    if (!isList(row)) throw badType(name, `${width} numbers`, row, i);
    if (row.length !== width) throw badValue(name, `expected ${width} numbers, not ${row.length}`, i);
    for (let column = 0; column < width; column++) {
      const value = row[column];
      if (typeof value !== 'number') throw badType(name, 'a number', value, i);
      f64[at++] = value;
    }
  }
  return block;
}

function borrowForFlat(name: string, { length }: ArrayLike<unknown>, width: number, bytesPerNumber: number): Block {
  if (length % width !== 0) {
    throw badValue(name, `expected ${width} numbers, not ${length % width}`, Math.floor(length / width));
  }
  return borrowRows(length / width, width, bytesPerNumber);
}

/** Flat or nested rows, as doubles. */
export function readDoubles(name: string, rows: unknown, width: number): Block {
  if (!isList(rows) || holdsBigInts(rows)) throw badType(name, 'an array of numbers', rows);
  if (isNested(rows)) return copyNested(name, rows, width);
  const block = borrowForFlat(name, rows, width, 8);
  if (Array.isArray(rows)) {
    for (let i = 0; i < rows.length; i++) {
      if (typeof rows[i] !== 'number') throw badType(name, 'a number', rows[i], Math.floor(i / width));
    }
  }
  heap.f64.set(rows as ArrayLike<number>, block.address >> 3);
  return block;
}

/** A Float32Array as floats, and anything else as doubles. */
export function readExact(name: string, rows: unknown, width: number): Block {
  if (!(rows instanceof Float32Array)) return readDoubles(name, rows, width);
  const block = borrowForFlat(name, rows, width, 4);
  heap.f32.set(rows, block.address >> 2);
  return block;
}

/** As readDoubles, but a bare number stands for a row of it. */
export function readNumbers(name: string, value: unknown, width: number): Block {
  if (typeof value !== 'number') return readDoubles(name, value, width);
  const block = borrowRows(1, width, 8);
  for (let column = 0; column < width; column++) heap.f64[(block.address >> 3) + column] = value;
  return block;
}

export function checkRowCount(name: string, rows: number, count: number): void {
  if (rows !== count) throw badValue(name, `expected ${count} ${count === 1 ? 'row' : 'rows'}, not ${rows}`);
}

/** How many rows to go on for each of count outputs: 0 if one row is shared. */
export function stepThrough(name: string, rows: number, count: number): number {
  if (rows === 1) return 0;
  checkRowCount(name, rows, count);
  return 1;
}

/** A value that all rows share is in none of them. */
export function rowToBlame(row: number, step: number): number {
  return step === 0 ? NO_ROW : row;
}

/** Ids, or pairs of them, as 32-bit integers. */
export function readIds(name: string, ids: unknown, width = 1): Block {
  if (ids instanceof Uint32Array) {
    const block = borrowForFlat(name, ids, width, 4);
    heap.u32.set(ids, block.address >> 2);
    return block;
  }
  const block = width === 1 ? readNumbers(name, ids, 1) : readDoubles(name, ids, width);
  const { f64, u32 } = heap;
  for (let i = 0; i < block.rows * width; i++) { // in place: each integer lands behind the doubles still to be read
    const id = f64[(block.address >> 3) + i];
    if (id >>> 0 !== id) throw badValue(name, `${id} is not an integer from 0 to 2^32 - 2`, Math.floor(i / width));
    u32[(block.address >> 2) + i] = id;
  }
  return block;
}

/** Boxes as bp_aabb, rounded outward, and checked. */
export function convertBoxes(name: string, given: Block): Block {
  const boxes = borrowRows(given.rows, 6, 4);
  const row = native.glue_convert_boxes(given.address, +given.doubles, given.width >> 1, given.rows, boxes.address);
  if (row < given.rows) throw badValue(name, 'a box holds NaN, or has min > max', row);
  return boxes;
}

/** Boxes as bp_aabb, for a call that checks them itself. */
export function readBoxes(name: string, boxes: unknown, dimensions: number): Block {
  const given = readExact(name, boxes, 2 * dimensions);
  return given.doubles || dimensions === 2 ? convertBoxes(name, given) : given;
}

export interface Range { least: number; most: number; text: string }
export const FINITE: Range = { least: -Number.MAX_VALUE, most: Number.MAX_VALUE, text: 'finite in 32 bits' };
export const EXTENT: Range = { least: 0, most: Number.MAX_VALUE, text: '0 or more, and finite in 32 bits' };
export const REACH: Range = { least: 0, most: Infinity, text: '0 or more' };

/** An array of structs of floats, all 0. */
export function borrowFloats(rows: number, width: number): Block {
  const block = borrowRows(rows, width, 4);
  heap.u32.fill(0, block.address >> 2, (block.address >> 2) + rows * width);
  return block;
}

/** Rounds rows of doubles, or one shared row, into a field of each struct. */
export function fillField(name: string, given: Block, range: Range, structs: Block, field: number): void {
  const step = stepThrough(name, given.rows, structs.rows);
  const { f32, f64 } = heap;
  for (let row = 0; row < structs.rows; row++) {
    for (let column = 0; column < given.width; column++) {
      const value = f64[(given.address >> 3) + row * step * given.width + column];
      const rounded = Math.fround(value);
      if (!(rounded >= range.least && rounded <= range.most)) {
        throw badValue(name, `${value} is not ${range.text}`, structs.rows === 1 ? 0 : rowToBlame(row, step));
      }
      f32[(structs.address >> 2) + row * structs.width + field + column] = rounded;
    }
  }
}

/** A vector or a matrix: exactly so many finite floats. */
export function readFloats(name: string, values: unknown, count: number): Address {
  if (isList(values) && values.length !== count) {
    throw badValue(name, `expected ${count} numbers, not ${values.length}`);
  }
  const floats = borrowRows(1, count, 4);
  fillField(name, readDoubles(name, values, count), FINITE, floats, 0);
  return floats.address;
}
