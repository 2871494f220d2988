/** Copies the caller's arrays into WebAssembly's memory. The library checks the values. */
import { NO_ROW, badType, badValue } from './errors.js';
import { NUMBERS, isList, isObject, putNumber, putRow, typeOfArray, widthOf, type Form } from './forms.js';
import { heap } from './native.js';
import { ALL, checkCount } from './options.js';
import { borrowRows, type Block } from './scratch.js';

/** Up to here, a loop is quicker than a call of set(). */
const MOST_FOR_A_LOOP = 16;

export function holdsBigInts(value: unknown): boolean {
  const type = typeOfArray(value);
  return type === 'BigInt64Array' || type === 'BigUint64Array';
}

function borrowForFlat(name: string, length: number, width: number, bytesPerNumber: number, most: number): Block {
  if (length === width && most > 0) return borrowRows(1, width, bytesPerNumber, most);
  if (length >= most * width) return borrowRows(most, width, bytesPerNumber, most);
  if (length % width !== 0) {
    throw badValue(name, `expected ${width} numbers, not ${length % width}`, Math.floor(length / width));
  }
  return borrowRows(length / width, width, bytesPerNumber, most);
}

/** The start of an array goes by a loop too, since a subarray would be garbage. */
function copyFloats(source: Float32Array | Float64Array, length: number, target: typeof source, at: number): void {
  if (length > MOST_FOR_A_LOOP && length === source.length) target.set(source, at);
  else for (let i = 0; i < length; i++) target[at + i] = source[i];
}

/** Apart from copyFloats, since the engine boxes the numbers of a loop that has seen many types of array. */
function copyIntegers(source: ArrayLike<number>, length: number, target: Uint32Array | Float64Array, at: number): void {
  if (length > MOST_FOR_A_LOOP && length === source.length) target.set(source, at);
  else for (let i = 0; i < length; i++) target[at + i] = source[i];
}

function readUntyped(name: string, rows: unknown, form: Form, dimensions: number, most: number): Block {
  const width = widthOf(form, dimensions);
  if (!Array.isArray(rows)) {
    if (!isObject(rows) || form.dimensions(rows) === undefined) throw badType(name, 'an array of numbers', rows);
    const block = readRow(name, rows, form, dimensions);
    block.rows = Math.min(1, most);
    block.most = most;
    return block;
  }
  if (isObject(rows[0])) {
    const block = borrowRows(Math.min(rows.length, most), width, 8, most);
    for (let i = 0; i < block.rows; i++) putRow(form, rows[i], dimensions, (block.address >> 3) + i * width, name, i);
    return block;
  }
  const block = borrowForFlat(name, rows.length, width, 8, most);
  for (let row = 0, i = 0; row < block.rows; row++) {
    for (let column = 0; column < width; column++, i++) putNumber(rows[i], (block.address >> 3) + i, name, row);
  }
  return block;
}

/** Flat or nested rows, or one object, as doubles. With the form NUMBERS, a row is `dimensions` numbers. */
export function readDoubles(name: string, rows: unknown, form: Form, dimensions: number, most = ALL): Block {
  const type = typeOfArray(rows);
  const isFloats = type === 'Float64Array' || type === 'Float32Array';
  if (!isFloats && (type === undefined || type === 'DataView' || holdsBigInts(rows))) {
    return readUntyped(name, rows, form, dimensions, most);
  }
  const typed = rows as Float64Array;
  const block = borrowForFlat(name, typed.length, widthOf(form, dimensions), 8, most);
  if (isFloats) copyFloats(typed, block.rows * block.width, heap.f64, block.address >> 3);
  else copyIntegers(typed, block.rows * block.width, heap.f64, block.address >> 3);
  return block;
}

function readFloats(name: string, rows: Float32Array, width: number, most: number): Block {
  const block = borrowForFlat(name, rows.length, width, 4, most);
  copyFloats(rows, block.rows * width, heap.f32, block.address >> 2);
  return block;
}

/** A set to search: a Float32Array as floats, and anything else as doubles. It must have `most` rows, unless ALL. */
export function readExact(name: string, rows: unknown, form: Form, dimensions: number, most = ALL): Block {
  const block = typeOfArray(rows) === 'Float32Array'
    ? readFloats(name, rows as Float32Array, widthOf(form, dimensions), most)
    : readDoubles(name, rows, form, dimensions, most);
  if (most !== ALL) checkRowCount(name, block.rows, most);
  return block;
}

/** As readDoubles, but a bare number stands for a row of it. */
export function readNumbers(name: string, value: unknown, width: number, most = ALL, form = NUMBERS): Block {
  if (typeof value !== 'number') return readDoubles(name, value, form, width, most);
  const block = borrowRows(1, width, 8, most);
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

/** Ids, or rows of them, as 32-bit integers. An IdList or a PairList stands for what it holds. */
export function readIds(name: string, ids: unknown, width = 1, most = ALL): Block {
  if (typeof ids === 'number' && ids >>> 0 === ids && width === 1 && most > 0) {
    const block = borrowRows(1, 1, 4, most);
    heap.u32[block.address >> 2] = ids;
    return block;
  }
  return readManyIds(name, ids, width, most);
}

function readManyIds(name: string, given: unknown, width: number, most: number): Block {
  const listed = isObject(given) && !isList(given) ? given[width === 1 ? 'ids' : 'pairs'] : undefined;
  const ids = listed ?? given;
  const rows = listed ? Math.min(checkCount(name, (given as { count?: number }).count), most) : most;
  const block = typeOfArray(ids) === 'Uint32Array'
    ? readWords(name, ids as Uint32Array, width, rows)
    : narrowToIds(name, width === 1 ? readNumbers(name, ids, 1, rows) : readDoubles(name, ids, NUMBERS, width, rows));
  block.most = most;
  return block;
}

function readWords(name: string, words: Uint32Array, width: number, most: number): Block {
  const block = borrowForFlat(name, words.length, width, 4, most);
  copyIntegers(words, block.rows * width, heap.u32, block.address >> 2);
  return block;
}

/** In place: each integer lands behind the doubles still to be read. */
function narrowToIds(name: string, block: Block): Block {
  const { f64, u32 } = heap;
  for (let i = 0; i < block.rows * block.width; i++) {
    const id = f64[(block.address >> 3) + i];
    if (id >>> 0 !== id) {
      throw badValue(name, `${id} is not an integer from 0 to 2^32 - 2`, Math.floor(i / block.width));
    }
    u32[(block.address >> 2) + i] = id;
  }
  return block;
}

/** Exactly one row, such as a vector. */
export function readRow(name: string, row: unknown, form: Form, dimensions: number): Block {
  const block = borrowRows(1, widthOf(form, dimensions), 8);
  putRow(form, row, dimensions, block.address >> 3, name, NO_ROW);
  return block;
}

export function readMatrix(name: string, matrix: unknown): Block {
  const elements = isObject(matrix) && !isList(matrix) ? matrix.elements : undefined;
  return readRow(name, elements ?? matrix, NUMBERS, 16);
}
