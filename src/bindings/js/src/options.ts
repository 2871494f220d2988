/** Checks of options and other single values. */
import { badType, badValue, describe } from './errors.js';
import type { Dimensions } from './types.js';

export const NO_OPTIONS = Object.freeze({});
export const GREATEST_FLOAT = 3.4028234663852886e38;

/** A misspelt option would otherwise change the pairs in silence. */
export function checkKeys(name: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options) || ArrayBuffer.isView(options)) {
    throw badType(name, `an object with any of ${known.join(', ')}`, options);
  }
  for (const key in options) {
    if (!known.includes(key)) throw new TypeError(`${name}: ${describe(key)} is none of ${known.join(', ')}`);
  }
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

const DIMENSIONS = [2, 3];

/** Those that the caller gave, or else those of the first row, or else 3. A box has two numbers for each axis. */
export function dimensionsOf(given: Dimensions | undefined, numbersPerAxis: number, set: unknown, other?: unknown) {
  if (given !== undefined) {
    checkChoice('dimensions', given, DIMENSIONS);
    return given;
  }
  return (rowLength(set) ?? rowLength(other)) === 2 * numbersPerAxis ? 2 : 3;
}

function rowLength(rows: unknown): number | undefined {
  return Array.isArray(rows) ? (rows[0] as { length?: number } | undefined)?.length : undefined;
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The least float that is not below a length, so that a margin loses no pair to rounding. */
export function roundUp(length: number): number {
  float[0] = length;
  if (float[0] < length) floatBits[0]++;
  return float[0];
}
