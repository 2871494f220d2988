/** Errors name the argument, and the row where there is one. */
import { BP_ERR_MEMORY, RETURNED, readText, returned, type Address, type Status } from './native.js';

export const NO_ROW = -1;

function label(name: string, row: number): string {
  return row === NO_ROW ? name : `${name}, row ${row}`;
}

export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'object' && value !== null) return Object.prototype.toString.call(value).slice(8, -1);
  return typeof value === 'bigint' ? `${value}n` : String(value);
}

export function badType(name: string, expected: string, value: unknown, row = NO_ROW): TypeError {
  return new TypeError(`${label(name, row)}: expected ${expected}, not ${describe(value)}`);
}

export function badValue(name: string, problem: string, row = NO_ROW): RangeError {
  return new RangeError(`${label(name, row)}: ${problem}`);
}

export function outOfMemory(): RangeError {
  return new RangeError('out of memory: the objects and searches of broadphase share 2 GB');
}

/** An argument's name, and a pattern that the library's messages about it match. */
export type Suspects = readonly (readonly [name: string, pattern: RegExp])[];

/** The library's account of a failed call, from the bp_error that was just returned. */
export class Failure {
  readonly problem = readText(returned(0)).replace('max_pairs', 'maxPairs');
  readonly row = returned(1); // SIZE_MAX reads as NO_ROW

  constructor(readonly status: Status) {}

  /** The argument that the message is about. */
  among(suspects: Suspects): string | undefined {
    return suspects.find(([, pattern]) => pattern.test(this.problem))?.[0];
  }

  blame(name: string, row = this.row): RangeError {
    return this.status === BP_ERR_MEMORY ? outOfMemory() : badValue(name, this.problem, row);
  }

  /** For a search in which the second set's rows follow those of the first. */
  blameEither(firstName: string, firstCount: number, secondName: string): RangeError {
    return this.row < firstCount ? this.blame(firstName) : this.blame(secondName, this.row - firstCount);
  }
}

export function failureOf(status: Status, readError: (error: Address, object: Address) => void, object: Address) {
  readError(RETURNED, object);
  return new Failure(status);
}
