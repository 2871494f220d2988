import assert from 'node:assert/strict';
import { test } from 'node:test';
import boxIntersect from 'box-intersect';
import { PairList, Sweep, overlaps } from 'broadphase';
import {
  UNIT, asCorners, asFields, meet, pairsBetween, pairsWithin, randomBoxes, rowsOf, seeded, sorted, times, touching,
} from './support.js';

const FORMS = [
  (rows: number[][]) => rows,
  (rows: number[][]) => rows.map((row) => Float32Array.from(row)),
  (rows: number[][]) => rows.map(asFields),
  (rows: number[][]) => rows.map(asCorners),
  (rows: number[][]) => rows.flat(),
  (rows: number[][]) => Float32Array.from(rows.flat()),
  (rows: number[][]) => Float64Array.from([0, ...rows.flat()]).subarray(1),
];

for (const dimensions of [2, 3] as const) {
  test(`every form of input matches brute force in ${dimensions} dimensions`, () => {
    for (const count of [0, 1, 2, 17, 150, 900]) {
      const random = seeded(count);
      const boxes = randomBoxes(random, count, dimensions);
      const other = randomBoxes(random, 70, dimensions);
      const within = pairsWithin(boxes, touching);
      const grown = pairsWithin(boxes, (a, b) => meet(a, b, 0.25));
      const between = pairsBetween(boxes, other, touching);
      for (const form of FORMS) {
        assert.deepEqual(overlaps(form(boxes), { dimensions }), within);
        assert.deepEqual(overlaps(form(boxes), { dimensions, margin: 0.125 }), grown);
        assert.deepEqual(sorted(rowsOf(overlaps(form(boxes), { dimensions, sort: false }))), within);
        for (const otherForm of FORMS) {
          assert.deepEqual(overlaps(form(boxes), { dimensions, other: otherForm(other) }), between);
        }
      }
    }
  });

  test(`a large scene matches box-intersect in ${dimensions} dimensions`, () => {
    const random = seeded(dimensions);
    const [boxes, other] = times(2, () => randomBoxes(random, 20_000, dimensions, dimensions === 2 ? 200 : 40));
    const within = boxIntersect(boxes).map(([a, b]) => [Math.min(a, b), Math.max(a, b)]);
    assert(within.length > 10_000);
    assert.deepEqual(overlaps(boxes), sorted(within));
    assert.deepEqual(overlaps(boxes, { other }), sorted(boxIntersect(boxes, other)));
  });
}

test('a search is exact in the type given', () => {
  const apart = [0, 0, 1, 1, 1 + 2 ** -52, 0, 2, 1];
  assert.equal(overlaps(apart, { dimensions: 2 }).length, 0);
  assert.equal(overlaps(Float64Array.from(apart), { dimensions: 2 }).length, 0);
  assert.equal(overlaps(Float32Array.from(apart), { dimensions: 2 }).length, 2);
  const far = randomBoxes(seeded(1), 500, 2).map((box) => box.map((value) => 1e12 + value));
  assert.deepEqual(overlaps(far), pairsWithin(far, touching));
  assert.equal(overlaps(Int32Array.of(0, 0, 2 ** 30, 1, 2 ** 30 + 1, 0, 2 ** 30 + 2, 1), { dimensions: 2 }).length, 0);
});

test('infinite boxes pair, and empty ones can be skipped', () => {
  const everything = [-Infinity, -Infinity, Infinity, Infinity];
  const boxes = [everything, [NaN, 0, 1, 1], [0, 0, 1, 1], [1, 1, 0, 0]];
  assert.deepEqual(overlaps(boxes, { skipEmpty: true }), Uint32Array.of(0, 2));
  assert.deepEqual(overlaps([], { other: [everything] }), new Uint32Array(0));
});

test('filters follow their rules, as numbers and as bigints', () => {
  const random = seeded(4);
  const boxes = randomBoxes(random, 400, 3, 5);
  const draw = (low: number, high: number) => boxes.map(() => Math.floor(random(low, high)));
  const [bit, skipped, group, scene, fixed] = [draw(0, 3), draw(0, 3), draw(-1, 3), draw(-1, 2), draw(0, 2)];
  const expected = pairsWithin(boxes, (a, b, i, j) => meet(a, b) && bit[i] !== skipped[j] && bit[j] !== skipped[i]
    && (group[i] < 0 || group[i] !== group[j]) && (scene[i] < 0 || scene[j] < 0 || scene[i] === scene[j])
    && !(fixed[i] && fixed[j]));
  const big = (place: number) => 1n << BigInt(31 * place);
  for (const bits of [
    { category: bit.map((place) => 1 << place), mask: skipped.map((place) => ~(1 << place)) },
    { category: bit.map((place) => 2 ** (25 * place)), mask: skipped.map((place) => -1 - 2 ** (25 * place)) },
    { category: BigUint64Array.from(bit, big), mask: skipped.map((place) => ~big(place)) },
  ]) {
    assert.deepEqual(overlaps(boxes, { filters: { ...bits, group, scene, static: fixed } }), expected);
  }
  assert.equal(overlaps(boxes, { filters: { static: true } }).length, 0);
  assert.equal(overlaps([UNIT], { other: [UNIT], filters: { group: 0 }, otherFilters: { group: 0 } }).length, 0);
  assert.equal(overlaps([UNIT], { other: [UNIT], filters: { group: 0 }, otherFilters: { group: 1 } }).length, 2);
});

test('each axis finds the same pairs, and its own candidates', () => {
  const boxes = randomBoxes(seeded(5), 300, 3);
  (['x', 'y', 'z'] as const).forEach((axis, index) => {
    const sweep = new Sweep({ axis });
    const onAxis = boxes.map((box) => [box[index], box[3 + index]]);
    assert.deepEqual(sweep.find(boxes, { candidates: true }), pairsWithin(onAxis, touching));
    assert.deepEqual(sweep.find(boxes), pairsWithin(boxes, touching));
    assert.equal(sweep.nextAxis, axis);
  });
});

test('the variance axis follows the scene', () => {
  const sweep = new Sweep({ axis: 'variance' });
  assert.equal(sweep.nextAxis, 'x');
  sweep.find([UNIT, [2, 0, 6, 3, 1, 7]]);
  assert.deepEqual(sweep.variances(), Float64Array.of(1, 0, 9));
  sweep.trim();
  assert.equal(sweep.nextAxis, 'z');
});

test('a list is filled, grown and returned', () => {
  const list = new PairList();
  for (const count of [20, 400, 0, 100, 900]) {
    const boxes = randomBoxes(seeded(count), count, 2);
    assert.equal(overlaps(boxes, {}, list), list);
    assert.deepEqual([...list], rowsOf(pairsWithin(boxes, touching)));
  }
});

test('a getter of the options may search too', () => {
  const boxes = randomBoxes(seeded(6), 200, 3);
  const filters = {
    get category() {
      return overlaps([UNIT, UNIT], { margin: 5 }).length;
    },
  };
  assert.deepEqual(overlaps(boxes, { filters }), pairsWithin(boxes, touching));
});
