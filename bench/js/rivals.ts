/** Each rival in the quickest forms that we found. They list their pairs in any order, as i, j, i, j, … */
import boxIntersect from 'box-intersect';
import Flatbush from 'flatbush';
import KDBush from 'kdbush';
import type { Entrant } from './race.js';
import { sum } from './scenes.js';

export const NODE_SIZES = [4, 8, 16];
export const LEAF_SIZES = [8, 16, 64];

/** It is given its rows ready made, and a visitor, which is quicker than its list of arrays. */
export function withBoxIntersect(dimensions: number, boxes: Float64Array, other?: Float64Array): Entrant[] {
  const width = 2 * dimensions;
  const toRows = (flat: Float64Array) =>
    Array.from({ length: flat.length / width }, (_, row) => Array.from(flat.subarray(row * width, (row + 1) * width)));
  const [rows, otherRows] = [toRows(boxes), other && toRows(other)];
  return [() => () => {
    const pairs: number[] = [];
    const keep = (i: number, j: number) => {
      pairs.push(i, j);
    };
    if (otherRows) boxIntersect(rows, otherRows, keep);
    else boxIntersect(rows, keep);
    return pairs;
  }];
}

/** Rows of 4 numbers are rectangles, and rows of 2 are points. */
export function indexOf(flat: Float64Array, width: number, nodeSize: number): Flatbush {
  const index = new Flatbush(flat.length / width, nodeSize);
  for (let at = 0; at < flat.length; at += width) {
    index.add(flat[at], flat[at + 1], flat[at + width - 2], flat[at + width - 1]);
  }
  index.finish();
  return index;
}

/** Queries in the order of the tree find its nodes in the cache. */
function inTreeOrder(index: Flatbush): number[] {
  return index.search(index.minX, index.minY, index.maxX, index.maxY);
}

export function withFlatbush(boxes: Float64Array, other?: Float64Array): Entrant[] {
  return NODE_SIZES.map((nodeSize) => () => () => {
    const index = indexOf(other ?? boxes, 4, nodeSize);
    const pairs = [];
    for (const i of inTreeOrder(other ? indexOf(boxes, 4, 16) : index)) {
      for (const j of index.search(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3])) {
        if (other || i < j) pairs.push(i, j);
      }
    }
    return pairs;
  });
}

export function neighborsWithFlatbush(points: Float64Array, cutoff: number): Entrant[] {
  return NODE_SIZES.map((nodeSize) => () => () => {
    const index = indexOf(points, 2, nodeSize);
    const pairs = [];
    for (const i of inTreeOrder(index)) {
      const x = points[2 * i];
      const y = points[2 * i + 1];
      for (const j of index.search(x - cutoff, y - cutoff, x + cutoff, y + cutoff)) {
        if (i < j && Math.sqrt((points[2 * j] - x) ** 2 + (points[2 * j + 1] - y) ** 2) <= cutoff) pairs.push(i, j);
      }
    }
    return pairs;
  });
}

export function neighborsWithKDBush(points: Float64Array, cutoff: number): Entrant[] {
  const found = new Uint32Array(points.length / 2);
  return LEAF_SIZES.map((leafSize) => () => () => {
    const index = new KDBush(found.length, leafSize);
    for (let at = 0; at < points.length; at += 2) index.add(points[at], points[at + 1]);
    const pairs = [];
    for (const i of index.finish().ids) {
      const count = index.withinInto(points[2 * i], points[2 * i + 1], cutoff, found);
      for (let k = 0; k < count; k++) if (i < found[k]) pairs.push(i, found[k]);
    }
    return pairs;
  });
}

/** Gives the sum of the ids. Each point finds itself first. */
export function nearestWithFlatbush(points: Float64Array, k: number): Entrant[] {
  return NODE_SIZES.map((nodeSize) => () => () => {
    const index = indexOf(points, 2, nodeSize);
    let total = 0;
    for (const i of inTreeOrder(index)) total += sum(index.neighbors(points[2 * i], points[2 * i + 1], k + 1)) - i;
    return total;
  });
}
