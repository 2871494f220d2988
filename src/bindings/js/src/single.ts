/**
 * A short way in for the one row of a call that a game makes for each entity: it borrows nothing. Without it, the
 * benchmark's frames "by a move and a query for each" are a fifth slower.
 */
import { NO_ROW } from './errors.js';
import { isObject, putNumber, widthOf, type Form } from './forms.js';
import { SINGLE, heap } from './native.js';

/** The bytes from SINGLE to the place of an id or a radius. */
export const BESIDE_ROW = 48;

let turn = 0;

/** Writes a box or a point to SINGLE, as doubles. False if it is not just one, or if a getter has used the place. */
export function putSingle(name: string, row: unknown, form: Form, dimensions: number): boolean {
  const mine = turn = (turn + 1) % 2 ** 30;
  const at = SINGLE >> 3;
  const width = widthOf(form, dimensions);
  if (row instanceof Float64Array || row instanceof Float32Array) {
    if (row.length !== width) return false;
    const { f64 } = heap;
    for (let i = 0; i < width; i++) f64[at + i] = row[i];
  } else if (Array.isArray(row)) {
    if (row.length !== width || typeof row[0] !== 'number') return false;
    for (let i = 0; i < width; i++) putNumber(row[i], at + i, name, NO_ROW);
  } else {
    if (!isObject(row) || form.dimensions(row) !== dimensions) return false;
    form.put(row, dimensions, at, name, NO_ROW);
  }
  return turn === mine;
}
