/** Each rival in the quickest forms that we found. They list their pairs in any order, as i, j, i, j, … */
import boxIntersect from 'box-intersect';
import Flatbush from 'flatbush';

export type Run = () => ArrayLike<number>;

const NODE_SIZES = [4, 8, 16];

/** It is given its rows ready made, and a visitor, which is quicker than its list of arrays. */
export function withBoxIntersect(dimensions: number, boxes: Float64Array, other?: Float64Array): Run[] {
  const width = 2 * dimensions;
  const toRows = (flat: Float64Array) =>
    Array.from({ length: flat.length / width }, (_, row) => Array.from(flat.subarray(row * width, (row + 1) * width)));
  const [rows, otherRows] = [toRows(boxes), other && toRows(other)];
  return [() => {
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
function indexOf(flat: Float64Array, width: number, nodeSize: number): Flatbush {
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

export function withFlatbush(boxes: Float64Array, other?: Float64Array): Run[] {
  return NODE_SIZES.map((nodeSize) => () => {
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

export function neighborsWithFlatbush(points: Float64Array, cutoff: number): Run[] {
  return NODE_SIZES.map((nodeSize) => () => {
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
