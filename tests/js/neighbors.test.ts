import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HitList, NO_ID, NeighborList, nearest, neighbors, type Neighbors } from 'broadphase';
import { randomPoint, rowsOf, seeded, times } from './support.js';

type Reach = (i: number, j: number) => number;

/** Every shift of up to two cells along the vectors that repeat, ascending. */
function shiftsFor(periodic: boolean[]): number[][] {
  return periodic.reduce<number[][]>((shifts, repeats) =>
    shifts.flatMap((shift) => (repeats ? [-2, -1, 0, 1, 2] : [0]).map((step) => [...shift, step])), [[]]);
}

function bruteForce(points: number[][], other: number[][] | undefined, reach: Reach, cell?: number[][],
  periodic = points[0].map(() => cell !== undefined)): Neighbors {
  const found = { pairs: [] as number[], shifts: [] as number[], distances: [] as number[] };
  const shifts = shiftsFor(periodic);
  for (const [i, a] of points.entries()) {
    for (const [j, b] of (other ?? points).entries()) {
      for (const shift of shifts) {
        if (!other && (j < i || (i === j && (shift.find((step) => step !== 0) ?? 0) <= 0))) continue;
        const offset = (axis: number) =>
          shift.reduce((sum, step, vector) => sum + step * (cell?.[vector][axis] ?? 0), 0);
        const distance = Math.sqrt(a.reduce((sum, _, axis) => sum + (b[axis] - a[axis] + offset(axis)) ** 2, 0));
        if (distance > reach(i, j)) continue;
        found.pairs.push(i, j);
        found.shifts.push(...shift);
        found.distances.push(distance);
      }
    }
  }
  assert(found.distances.length > 0);
  const { pairs, shifts: steps, distances } = found;
  return { pairs: Uint32Array.from(pairs), shifts: Int32Array.from(steps), distances: Float64Array.from(distances) };
}

for (const dimensions of [2, 3] as const) {
  const random = seeded(dimensions);
  const [points, other] = [200, 60].map((count) => times(count, () => randomPoint(random, dimensions, 4)));
  const few = points.slice(0, 12);

  test(`a cutoff and radii match brute force in ${dimensions} dimensions`, () => {
    const expected = bruteForce(points, undefined, () => 0.625);
    assert.deepEqual(neighbors(points, { cutoff: 0.625 }), expected);
    assert.deepEqual(neighbors(Float32Array.from(points.flat()), { radii: 0.3125, dimensions }), expected);
    assert.equal(neighbors(points, { cutoff: 0.625, sort: false }).pairs.length, expected.pairs.length);
    assert.equal(neighbors(points, { cutoff: 0.625, filters: { group: 1 } }).pairs.length, 0);
    assert.deepEqual(neighbors(points, { cutoff: 1, other }), bruteForce(points, other, () => 1));
    const [radii, otherRadii] = [points, other].map((set) => set.map(() => random(0, 0.5)));
    assert.deepEqual(neighbors(points, { radii, other, otherRadii }),
      bruteForce(points, other, (i, j) => radii[i] + otherRadii[j]));
  });

  test(`periodic cells match brute force in ${dimensions} dimensions`, () => {
    const sides = [4, 5, 6].slice(0, dimensions);
    const upright = sides.map((side, vector) => sides.map((_, axis) => (axis === vector ? side : 0)));
    const skewed = upright.map((row, vector) => row.map((value, axis) => (axis < vector ? 1 : value)));
    const periodic = [true, false, true].slice(0, dimensions);
    const cutoff = 4.25; // more than a side, so points meet their own images
    assert.deepEqual(neighbors(few, { cutoff, cell: sides }), bruteForce(few, undefined, () => cutoff, upright));
    assert.deepEqual(neighbors(few, { cutoff, cell: skewed }), bruteForce(few, undefined, () => cutoff, skewed));
    assert.deepEqual(neighbors(few, { cutoff, cell: skewed.flat(), periodic }),
      bruteForce(few, undefined, () => cutoff, skewed, periodic));
  });

  test(`full lists have both directions, and vectors, in ${dimensions} dimensions`, () => {
    const all = bruteForce(points, points, (i, j) => (i === j ? -1 : 0.5));
    const vectors = rowsOf(all.pairs).flatMap(([i, j]) => points[j].map((value, axis) => value - points[i][axis]));
    const found = neighbors(points, { cutoff: 0.5, full: true, vectors: true });
    assert.deepEqual({ ...found, vectors: found.vectors?.map((value) => value + 0) },
      { ...all, vectors: Float64Array.from(vectors) });
  });

  test(`a batch is its structures one by one in ${dimensions} dimensions`, () => {
    const starts = [0, 30, 30, 70];
    const cell = [4, 5, 6].map((side) =>
      times(dimensions, (row) => times(dimensions, (axis) => side * +(row === axis))));
    const periodic = cell.map((_, structure) => times(dimensions, (vector) => vector !== structure));
    const each = cell.map((vectors, s) =>
      neighbors(points.slice(starts[s], starts[s + 1]), {
        dimensions, cutoff: 2, cell: vectors, periodic: periodic[s],
      }));
    const batch = neighbors(points, { cutoff: 2, count: 70, starts, cell, periodic });
    assert.deepEqual([...batch.pairs], each.flatMap(({ pairs }, s) => Array.from(pairs, (row) => starts[s] + row)));
    assert.deepEqual([...batch.shifts], each.flatMap(({ shifts }) => [...shifts]));
  });

  test(`the k nearest match brute force in ${dimensions} dimensions`, () => {
    const cell = times(dimensions, (row) => times(dimensions, (axis) => 4 * +(row === axis)));
    for (const options of [{}, { other }, { cell }, { other, cell, maxDistance: 0.5 }]) {
      const isSelf = (i: number, j: number) => !options.other && i === j;
      const all = bruteForce(few, options.other ?? few, (i, j) => (isSelf(i, j) ? -1 : options.maxDistance ?? 9),
        options.cell);
      const hits = rowsOf(all.pairs).map(([i, j], k) => ({ i, j, distance: all.distances[k], k }));
      const expected = few.flatMap((_, i) => {
        const ranked = hits.filter((hit) => hit.i === i).sort((a, b) => a.distance - b.distance);
        return times(3, (rank) => ranked.at(rank));
      });
      const list = nearest(few, { k: 3, ...options }, new HitList());
      assert.deepEqual([...list], expected.map((hit) => [hit?.j ?? NO_ID, hit?.distance ?? Infinity]));
      assert.deepEqual(rowsOf(nearest(few, { k: 3, ...options }).shifts, dimensions),
        expected.map((hit) => times(dimensions, (axis) => (hit ? all.shifts[dimensions * hit.k + axis] : 0))));
    }
  });

  test(`a list keeps nothing of the result before in ${dimensions} dimensions`, () => {
    const list = new NeighborList();
    for (const options of [{ cutoff: 3, cell: times(dimensions, () => 4) }, { cutoff: 3 }]) {
      const { count, pairs, shifts, distances } = neighbors(few, options, list);
      assert.deepEqual(neighbors(few, options), {
        pairs: pairs.slice(0, 2 * count),
        shifts: shifts.slice(0, dimensions * count),
        distances: distances.slice(0, count),
      });
    }
  });
}

test('no points have no neighbours', () => {
  assert.equal(neighbors([], { cutoff: 1 }).pairs.length, 0);
});
