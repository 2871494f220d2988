/** Checks of options and other single values. */
import { badType, badValue, describe } from './errors.js';

export const NO_OPTIONS = Object.freeze({});
const GREATEST_FLOAT = 3.4028234663852886e38;

/** A misspelt option would otherwise change the pairs in silence. */
export function checkKeys(name: string, options: unknown, known: readonly string[]): void {
  if (options === NO_OPTIONS) return;
  if (typeof options !== 'object' || options === null || Array.isArray(options) || ArrayBuffer.isView(options)) {
    throw badType(name, `an object with any of ${known.join(', ')}`, options);
  }
  for (const key in options) {
    let place = known.length; // a call of includes() would cost a tenth of a small query
    while (place > 0 && known[place - 1] !== key) place--;
    if (place === 0) throw unknownKey(name, key, known);
  }
}

function unknownKey(name: string, key: string, known: readonly string[]): TypeError {
  return new TypeError(`${name}: ${describe(key)} is none of ${known.join(', ')}`);
}

export function checkFlag(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw badType(name, 'true or false', value);
  return value;
}

export function checkLength(name: string, value: unknown, most = GREATEST_FLOAT): void {
  if (typeof value !== 'number') throw badType(name, 'a number', value);
  if (!(value >= 0 && value <= most)) throw badValue(name, `${value} is not from 0 to ${most}`);
}

export function checkInteger(name: string, value: unknown, least: number, most: number): void {
  if (typeof value !== 'number') throw badType(name, 'a number', value);
  if (!Number.isInteger(value) || value < least || value > most) {
    throw badValue(name, `${value} is not an integer from ${least} to ${most}`);
  }
}

/** Returns the value's place among the choices. */
export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): number {
  const place = choices.indexOf(value);
  if (place < 0) throw badValue(name, `${describe(value)} is none of ${choices.map(describe).join(', ')}`);
  return place;
}

/** As a count of rows: however many there are. */
export const ALL = 2 ** 30 - 1;

/** How many rows to read at most. */
export function checkCount(name: string, count: number | undefined): number {
  if (count === undefined) return ALL;
  checkInteger(name, count, 0, ALL - 1);
  return count;
}

/** A search or a query must not be given settings that it would ignore. */
export function checkNeeds(name: string, value: unknown, neededName: string, needed: unknown): void {
  if (value !== undefined && needed === undefined) throw badValue(name, `there is no ${neededName}`);
}

/** How many places k for each row are. A huge k, meant as "all of them", would fill gigabytes with NO_ID. */
export function checkPlaces(k: number, rows: number, maxPairs = 2 ** 27): number {
  checkInteger('k', k, 0, 2 ** 31 - 1);
  if (k * rows > maxPairs) throw badValue('k', `${k * rows} places are more than maxPairs, ${maxPairs}`);
  return k * rows;
}
