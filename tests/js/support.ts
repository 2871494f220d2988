/** Seeded scenes, and brute force to judge by. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
export const collectGarbage = runInNewContext('gc') as () => void;

export type Random = (low: number, high: number) => number;

/** The tests run outside the checkout, which BP_PROJECT_DIR names. */
export function inProject(path: string): string {
  assert(process.env.BP_PROJECT_DIR, 'BP_PROJECT_DIR is not set');
  return join(process.env.BP_PROJECT_DIR, path);
}

export function seeded(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b9);
  return (low, high) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return low + (state / 2 ** 32) * (high - low);
  };
}

export function times<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

/** On a lattice of eighths, so that floats hold them exactly and many just touch. */
export function randomPoint(random: Random, dimensions: number, side: number): number[] {
  return times(dimensions, () => Math.floor(8 * random(0, side)) / 8);
}

export function randomBoxes(random: Random, count: number, dimensions: number, side = 12): number[][] {
  return times(count, () => {
    const min = randomPoint(random, dimensions, side);
    return [...min, ...randomPoint(random, dimensions, 2).map((size, axis) => min[axis] + size)];
  });
}

export function asVector([x, y, z]: (number | undefined)[]) {
  return { x: x ?? NaN, y: y ?? NaN, z };
}

export function asCorners(box: number[]) {
  return { min: asVector(box.slice(0, box.length / 2)), max: asVector(box.slice(box.length / 2)) };
}

export function asFields(box: number[]) {
  const { min, max } = asCorners(box);
  return { minX: min.x, minY: min.y, minZ: min.z, maxX: max.x, maxY: max.y, maxZ: max.z };
}

export function meet(a: number[], b: number[], gap = 0): boolean {
  const dimensions = a.length / 2;
  for (let axis = 0; axis < dimensions; axis++) {
    if (!(a[axis] <= b[dimensions + axis] + gap && b[axis] <= a[dimensions + axis] + gap)) return false;
  }
  return true;
}

export type Accept<T> = (a: T, b: T, i: number, j: number) => boolean;

export function pairsBetween<T>(first: T[], second: T[], accept: Accept<T>): Uint32Array {
  const pairs: number[] = [];
  first.forEach((a, i) => {
    for (let j = 0; j < second.length; j++) if (accept(a, second[j], i, j)) pairs.push(i, j);
  });
  return Uint32Array.from(pairs);
}

export function pairsWithin<T>(items: T[], accept: Accept<T>): Uint32Array {
  return pairsBetween(items, items, (a, b, i, j) => i < j && accept(a, b, i, j));
}

export const touching = (a: number[], b: number[]): boolean => meet(a, b);

export function rowsOf(flat: ArrayLike<number>, width = 2): number[][] {
  return times(flat.length / width, (row) => times(width, (column) => flat[row * width + column]));
}

export function sorted(pairs: number[][]): Uint32Array {
  return Uint32Array.from([...pairs].sort((a, b) => a[0] - b[0] || a[1] - b[1]).flat());
}

export const UNIT = [0, 0, 0, 1, 1, 1];
