import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OctGrid, Sweep, World, neighbors, overlaps } from 'broadphase';
import { UNIT, times } from './support.js';

/** What a caller without types might pass. */
const untyped = (value: unknown) => value as never;

const NAN_BOX = [0, NaN, 0, 1, 1, 1];
const INVERTED = [0, 0, 1 + 2 ** -40, 1, 1, 1];
const ORIGIN = [0, 0, 0];
const world = new World([UNIT, UNIT]);
const grid = new OctGrid();

const CASES: [string, () => unknown][] = [
  ['RangeError: boxes, row 1:', () => overlaps([UNIT, NAN_BOX])],
  ['RangeError: boxes, row 1:', () => overlaps(Float32Array.from([...UNIT, ...NAN_BOX]))],
  ['RangeError: other, row 0:', () => overlaps([UNIT, UNIT], { other: [INVERTED] })],
  ['RangeError: boxes, row 1: expected 6 numbers, not 2', () => overlaps(new Float64Array(8))],
  ['RangeError: boxes, row 1: expected 6 numbers, not 4', () => overlaps([UNIT, [0, 0, 1, 1]])],
  ['RangeError: boxes, row 0: expected 4 numbers, not 6', () => overlaps([UNIT], { dimensions: 2 })],
  ['RangeError: other, row 0: expected 6', () => overlaps([UNIT], { other: [[0, 0, 1, 1]] })],
  ['TypeError: boxes, row 0: expected a number, not "1"', () => overlaps(untyped([[0, 0, '1', 1]]))],
  ['TypeError: boxes, row 1: expected a number, not null', () => overlaps(untyped([...UNIT, null, 0, 0, 1, 1, 1]))],
  ['TypeError: boxes, row 1: expected 6 numbers, not undefined', () => overlaps(untyped([UNIT, undefined]))],
  ['TypeError: boxes: expected an array of numbers, not ArrayBuffer', () => overlaps(untyped(new ArrayBuffer(24)))],
  ['TypeError: boxes: expected an array of numbers', () => overlaps(untyped(new BigInt64Array(6)))],
  ['TypeError: options: expected an object', () => overlaps([UNIT], untyped([UNIT]))],
  ['TypeError: options: "dimension" is none of', () => overlaps([UNIT], untyped({ dimension: 2 }))],
  ['RangeError: dimensions: 4 is none of 2, 3', () => overlaps([], untyped({ dimensions: 4 }))],
  ['RangeError: margin:', () => overlaps([UNIT], { margin: -1 })],
  ['TypeError: sort:', () => overlaps([UNIT], untyped({ sort: 'no' }))],
  ['TypeError: out: expected a PairList', () => overlaps([UNIT], {}, untyped(new Uint32Array(2)))],
  ['RangeError: filters.mask: expected 1 row, not 2', () => overlaps([UNIT], { filters: { mask: [1, 1] } })],
  ['RangeError: filters.category, row 1:', () => overlaps([UNIT, UNIT], { filters: { category: [1, 0.5] } })],
  ['RangeError: filters.mask:', () => overlaps([UNIT], { filters: { mask: 1n << 64n } })],
  ['RangeError: filters.scene, row 0:', () => overlaps([UNIT, UNIT], { filters: { scene: [65_535, 0] } })],
  ['RangeError: otherFilters:', () => overlaps([UNIT], { otherFilters: {} })],
  ['RangeError: axis:', () => new Sweep(untyped({ axis: 'w' }))],
  ['RangeError: candidates:', () => new Sweep().find([UNIT], { candidates: true })],
  ['maxPairs', () => new Sweep({ maxPairs: 2 }).find([UNIT, UNIT, UNIT])],

  ['RangeError: points, row 1:', () => neighbors([ORIGIN, [0, NaN, 0]], { cutoff: 1 })],
  ['RangeError: other, row 0:', () => neighbors([ORIGIN], { cutoff: 1, other: [[Infinity, 0, 0]] })],
  ['RangeError: radii, row 1:', () => neighbors([ORIGIN, ORIGIN], { radii: [1, -1] })],
  ['RangeError: radii: give radii or a cutoff', () => neighbors([ORIGIN], { cutoff: 1, radii: 1 })],
  ['TypeError: options: expected cutoff or otherRadii', () => neighbors([ORIGIN], { radii: 1, other: [ORIGIN] })],
  ['RangeError: cell, row 1:', () => neighbors([ORIGIN], { cutoff: 1, cell: [1, 0, 1] })],
  ['RangeError: periodic:', () => neighbors([ORIGIN], { cutoff: 1, cell: [1, 1, 1], periodic: [true] })],

  ['RangeError: boxes, row 1:', () => grid.find([UNIT, INVERTED])],
  ['RangeError: view:', () => (grid.view = times(16, () => 1))],
  ['RangeError: eye, target and up:', grid.lookAt.bind(grid, ORIGIN, ORIGIN)],
  ['RangeError: out: expected room for 8', () => grid.counts(new Uint32Array(7))],

  ['RangeError: ids, row 1:', world.add.bind(world, [5, 0], [UNIT, UNIT])],
  ['RangeError: ids, row 1: -1 is not', world.add.bind(world, [5, -1], [UNIT, UNIT])],
  ['RangeError: boxes: expected 2 rows, not 1', world.add.bind(world, [5, 6], [UNIT])],
  ['RangeError: boxes, row 1:', world.move.bind(world, [0, 1], Float32Array.from([5, 5, 5, 6, 6, 6, ...NAN_BOX]))],
  ['RangeError: ids, row 1:', world.remove.bind(world, [0, 9])],
  ['RangeError: pairs, row 1:', world.exclude.bind(world, [[0, 1], [1, 1]])],
  ['RangeError: ids, row 1:', () => world.boxes([0, 9])],
  ['RangeError: id:', () => world.partners(9)],
  ['TypeError: out:', () => world.update(untyped({}))],
  ['RangeError: skin:', () => (world.skin = NaN)],
  ['RangeError: boxes, row 1:', () => world.query([UNIT, NAN_BOX])],
  ['RangeError: radii, row 1:', () => world.querySpheres([ORIGIN, ORIGIN], [1, NaN])],
  ['RangeError: directions, row 1:', () => world.raycast(ORIGIN, [ORIGIN, [1e39, 0, 0]])],
  ['RangeError: halfExtents', () => world.raycastAny(ORIGIN, ORIGIN, { halfExtents: -1 })],
  ['RangeError: scope.group: expected 1 row, not 2', () => world.nearest(ORIGIN, { scope: { group: [1, 2] } })],
  ['RangeError: planes:', () => world.queryPlanes(times(33, () => [1, 0, 0, 0]))],
  ['RangeError: viewProjection: expected 16', () => world.queryFrustum([1])],
  ['RangeError: out of memory', () => world.nearest(ORIGIN, { k: 2 ** 30 })],
  ['RangeError: out of memory', world.reserve.bind(world, 2 ** 27)],
  ['maxPairs', () => new World([UNIT, UNIT, UNIT], { maxPairs: 2 }).update()],
];

test('bad input throws an error that names the argument and the row, and changes nothing', () => {
  CASES.forEach(([text, call], index) => {
    assert.throws(call, (error) => String(error).includes(text), `case ${index} should say: ${text}`);
  });
  assert.deepEqual(world.ids(), Uint32Array.of(0, 1));
  assert.deepEqual(world.update().begun, Uint32Array.of(0, 1));
  assert.deepEqual(overlaps([UNIT, UNIT]), Uint32Array.of(0, 1));
  assert.deepEqual(neighbors([ORIGIN, ORIGIN], { cutoff: 0 }).pairs, Uint32Array.of(0, 1));
});
