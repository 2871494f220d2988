/** Turns filters and scopes into the library's structs, and back. */
import { badType, badValue, describe } from './errors.js';
import { isList } from './forms.js';
import { holdsBigInts, readNumbers, rowToBlame, stepThrough } from './input.js';
import { heap, type Address } from './native.js';
import { checkKeys } from './options.js';
import { borrowRows, type Block } from './scratch.js';
import type { FilterArrays, Filters, Scope } from './types.js';

/** Sizes and offsets in 32-bit words. A scene shares its word with the flags, which are the upper half. */
export const FILTER = { words: 6, category: 0, mask: 2, group: 4, scene: 5 };
const SCOPE = { words: 4, mask: 0, group: 2, scene: 3 };
const FLAGS_SHIFT = 16;
const LAST_GROUP = 2 ** 31 - 1;
const LAST_SCENE = 2 ** 16 - 2;

const FILTER_KEYS = ['category', 'mask', 'group', 'scene', 'static'];
const SCOPE_KEYS = ['mask', 'group', 'scene'];

/** What errors call an argument and its fields, spelt out beforehand so that a call joins no strings. */
export function namesOf(whole: string) {
  return {
    whole, category: `${whole}.category`, mask: `${whole}.mask`, group: `${whole}.group`, scene: `${whole}.scene`,
    static: `${whole}.static`,
  };
}
export const FILTERS = namesOf('filters');
export const OTHER_FILTERS = namesOf('otherFilters');
const SCOPE_NAMES = namesOf('scope');

function fillWord(structs: Block, field: number, value: number): void {
  const { i32 } = heap;
  for (let row = 0, at = (structs.address >> 2) + field; row < structs.rows; row++, at += structs.width) {
    i32[at] = value;
  }
}

function fillBigBits(name: string, values: ArrayLike<unknown>, structs: Block, field: number): void {
  const step = stepThrough(name, Math.min(values.length, structs.most), structs.rows);
  for (let row = 0; row < structs.rows; row++) {
    const value = values[row * step];
    const bits = Number.isSafeInteger(value) ? BigInt(value as number) : value;
    if (typeof bits !== 'bigint') throw badType(name, 'a safe integer or a bigint', value, rowToBlame(row, step));
    if (BigInt.asUintN(64, bits) !== bits && BigInt.asIntN(64, bits) !== bits) {
      throw badValue(name, `${describe(bits)} does not fit 64 bits`, rowToBlame(row, step));
    }
    heap.u64[((structs.address >> 2) + row * structs.width + field) >> 1] = bits;
  }
}

function fillNumberBits(name: string, given: Block, structs: Block, field: number): void {
  const step = stepThrough(name, given.rows, structs.rows);
  const { f64, u32 } = heap;
  for (let row = 0, at = (structs.address >> 2) + field; row < structs.rows; row++, at += structs.width) {
    const bits = f64[(given.address >> 3) + row * step];
    if (Math.floor(bits) !== bits || Math.abs(bits) > Number.MAX_SAFE_INTEGER) {
      throw badValue(name, `${bits} is not a safe integer or a bigint`, rowToBlame(row, step));
    }
    u32[at] = bits;
    u32[at + 1] = Math.floor(bits / 2 ** 32);
  }
}

function isBigInt(value: unknown): boolean {
  return typeof value === 'bigint';
}

function fillBits(name: string, value: unknown, structs: Block, field: number): void {
  if (typeof value === 'number' && (value | 0) === value) {
    fillWord(structs, field, value);
    fillWord(structs, field + 1, value >> 31);
  } else if (isBigInt(value)) {
    fillBigBits(name, [value], structs, field);
  } else if (holdsBigInts(value) || (Array.isArray(value) && value.some(isBigInt))) {
    fillBigBits(name, value as ArrayLike<unknown>, structs, field);
  } else {
    fillNumberBits(name, readNumbers(name, value, 1, structs.most), structs, field);
  }
}

/** A group or a scene. The library counts them from 1, and has 0 for none. */
function fillLabels(name: string, value: unknown, last: number, structs: Block, field: number): void {
  if (value === undefined) {
    fillWord(structs, field, 0);
    return;
  }
  const given = readNumbers(name, value, 1, structs.most);
  const step = stepThrough(name, given.rows, structs.rows);
  const { f64, u32 } = heap;
  for (let row = 0, at = (structs.address >> 2) + field; row < structs.rows; row++, at += structs.width) {
    const label = f64[(given.address >> 3) + row * step];
    if ((label | 0) !== label || label < -1 || label > last) {
      throw badValue(name, `${label} is not an integer from -1 to ${last}`, rowToBlame(row, step));
    }
    u32[at] = label + 1;
  }
}

function markStatic(name: string, value: unknown, filters: Block): void {
  const list = isList(value) ? value : undefined;
  const step = list ? stepThrough(name, Math.min(list.length, filters.most), filters.rows) : 0;
  for (let row = 0; row < filters.rows; row++) {
    const flag = list ? list[row * step] : value;
    const word = (filters.address >> 2) + row * FILTER.words + FILTER.scene;
    if (flag === true || flag === 1) heap.u32[word] |= 1 << FLAGS_SHIFT;
    else if (flag !== false && flag !== 0) throw badType(name, 'true, false, 1 or 0', flag, rowToBlame(row, step));
  }
}

/** An array of bp_filter with one for each of the rows, or NULL. */
export function readFilters(names: typeof FILTERS, filters: Filters | undefined, rows: Block): Address {
  if (filters === undefined) return 0;
  checkKeys(names.whole, filters, FILTER_KEYS);
  const { category = 1, mask = -1 } = filters;
  const structs = borrowRows(rows.rows, FILTER.words, 4, rows.most);
  fillBits(names.category, category, structs, FILTER.category);
  fillBits(names.mask, mask, structs, FILTER.mask);
  fillLabels(names.group, filters.group, LAST_GROUP, structs, FILTER.group);
  fillLabels(names.scene, filters.scene, LAST_SCENE, structs, FILTER.scene);
  if (filters.static !== undefined) markStatic(names.static, filters.static, structs);
  return structs.address;
}

/** An array of bp_scope: one that is shared, or one for each of count queries. */
export function readScopes(scope: Scope, count: number, most: number): Block {
  checkKeys('scope', scope, SCOPE_KEYS);
  const { mask = -1, group, scene } = scope;
  const isShared = !isList(mask) && !isList(group) && !isList(scene);
  const structs = isShared ? borrowRows(1, SCOPE.words, 4) : borrowRows(count, SCOPE.words, 4, most);
  fillBits(SCOPE_NAMES.mask, mask, structs, SCOPE.mask);
  fillLabels(SCOPE_NAMES.group, group, LAST_GROUP, structs, SCOPE.group);
  fillLabels(SCOPE_NAMES.scene, scene, LAST_SCENE, structs, SCOPE.scene);
  return structs;
}

export function copyFilters(filters: Address, length: number): FilterArrays {
  const [category, mask] = [new BigUint64Array(length), new BigUint64Array(length)];
  const [group, scene, isStatic] = [new Int32Array(length), new Int32Array(length), new Uint8Array(length)];
  const { u32, u64 } = heap;
  for (let row = 0, at = filters >> 2; row < length; row++, at += FILTER.words) {
    category[row] = u64[(at + FILTER.category) >> 1];
    mask[row] = u64[(at + FILTER.mask) >> 1];
    group[row] = u32[at + FILTER.group] - 1;
    scene[row] = (u32[at + FILTER.scene] % (1 << FLAGS_SHIFT)) - 1;
    isStatic[row] = u32[at + FILTER.scene] >> FLAGS_SHIFT;
  }
  return { category, mask, group, scene, static: isStatic };
}
