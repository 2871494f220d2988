import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OctGrid, Sweep, World, meshEdges, meshPairs, nearest, neighbors, overlaps } from 'broadphase';
import { UNIT, times } from './support.js';

/** What a caller without types might pass. */
const untyped = (value: unknown) => value as never;

const NAN_BOX = [0, NaN, 0, 1, 1, 1];
const INVERTED = [0, 0, 1 + 2 ** -40, 1, 1, 1];
const ORIGIN = [0, 0, 0];
const FLAT = { dimensions: 3 } as const;
const TRIANGLE = [ORIGIN, [1, 0, 0], [0, 1, 0]];
const world = new World([UNIT, UNIT]);
const grid = new OctGrid();

const CASES: [string, () => unknown][] = [
  ['RangeError: boxes, row 1:', () => overlaps([UNIT, NAN_BOX])],
  ['RangeError: boxes, row 1:', () => overlaps(Float32Array.from([...UNIT, ...NAN_BOX]), FLAT)],
  ['RangeError: other, row 0:', () => overlaps([UNIT, UNIT], { other: [INVERTED] })],
  ['RangeError: boxes, row 1: expected 6 numbers, not 2', () => overlaps(new Float64Array(8), FLAT)],
  ['RangeError: boxes, row 1: expected 6 numbers, not 4', () => overlaps([UNIT, [0, 0, 1, 1]])],
  ['RangeError: boxes, row 0: expected 4 numbers, not 6', () => overlaps([UNIT], { dimensions: 2 })],
  ['RangeError: other, row 0: expected 6', () => overlaps([UNIT], { other: [[0, 0, 1, 1]] })],
  ['TypeError: boxes, row 0: expected a number, not "1"', () => overlaps(untyped([[0, 0, '1', 1]]))],
  ['TypeError: boxes, row 1: expected a number', () => overlaps(untyped([...UNIT, null, 0, 0, 1, 1, 1]), FLAT)],
  ['TypeError: boxes, row 1: expected 6 numbers, {', () => overlaps(untyped([UNIT, undefined]))],
  ['TypeError: boxes: expected an array of numbers, not ArrayBuffer', () => overlaps(untyped(new ArrayBuffer(24)))],
  ['TypeError: boxes: expected an array of numbers', () => overlaps(untyped(new BigInt64Array(6)), FLAT)],
  ['TypeError: boxes: a flat array needs the option dimensions', () => overlaps([...UNIT, ...UNIT])],
  ['TypeError: other: a flat array needs', () => overlaps([], { other: UNIT })],
  ['TypeError: points: a flat array needs', () => neighbors(new Float64Array(12), { cutoff: 1 })],
  ['TypeError: points: a flat array needs', () => nearest(new Float64Array(12))],
  ['TypeError: mesh.start: a flat array needs', () => meshPairs('face-face', { start: UNIT, faces: [] })],
  ['TypeError: boxes: a flat array needs', () => grid.find(UNIT)],
  ['TypeError: boxes: a flat array needs', () => new World(UNIT)],
  ['TypeError: points: a flat array needs', () => new World().nearest(UNIT)],
  ['RangeError: boxes, row 1: expected 3 dim', () => overlaps([UNIT, { minX: 0, minY: 0, maxX: 1, maxY: 1 }])],
  ['TypeError: boxes, row 0: expected a number', () => overlaps(untyped([{ minX: 0, minY: 0, maxX: 1 }]))],
  ['RangeError: boxes: expected 2 rows, not 1', () => overlaps([UNIT], { count: 2 })],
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
  ['RangeError: periodic: there is no cell', () => neighbors([ORIGIN], { cutoff: 1, periodic: [true, true, true] })],
  ['RangeError: starts', () => neighbors([ORIGIN], { cutoff: 1, starts: [0, 2] })],
  ['RangeError: cell: expected 6 rows', () => neighbors([ORIGIN], { cutoff: 1, starts: [0, 0, 1], cell: [1, 1, 1] })],
  ['RangeError: other, row 0:', () => nearest([ORIGIN], { other: [[NaN, 0, 0]] })],
  ['RangeError: k:', () => nearest([ORIGIN], { k: 2 ** 30 })],

  ['RangeError: kind:', () => meshPairs(untyped('face-edge'), { start: TRIANGLE })],
  ['TypeError: mesh.faces:', () => meshPairs('face-face', { start: TRIANGLE, edges: [0, 1] })],
  ['RangeError: mesh.faces, row 1:', () => meshPairs('vertex-face', { start: TRIANGLE, faces: [0, 1, 2, 0, 1, 3] })],
  ['RangeError: mesh.end: expected 3 rows', () => meshPairs('face-face', { start: TRIANGLE, end: [ORIGIN] })],
  ['RangeError: faces, row 0:', () => meshEdges([0, 1, -2])],

  ['RangeError: boxes, row 1:', () => grid.find([UNIT, INVERTED])],
  ['RangeError: view:', () => (grid.view = times(16, () => 1))],
  ['RangeError: eye, target and up:', grid.lookAt.bind(grid, ORIGIN, ORIGIN)],
  ['RangeError: out: expected room for 8', () => grid.counts(new Uint32Array(7))],

  ['RangeError: ids, row 1:', () => { world.add([5, 0], [UNIT, UNIT]); }],
  ['RangeError: ids, row 1: -1 is not', () => { world.add([5, -1], [UNIT, UNIT]); }],
  ['RangeError: boxes: expected 2 rows, not 1', () => { world.add([5, 6], [UNIT]); }],
  ['RangeError: boxes, row 1:', () => { world.move([0, 1], Float32Array.from([5, 5, 5, 6, 6, 6, ...NAN_BOX])); }],
  ['RangeError: boxes, row 0: expected 6 numbers, not 4', () => { world.move(0, 5, 5, 6, 6); }],
  ['TypeError: box: expected 6 numbers, not undefined', () => { world.move(0, 5, 5, 5, 6, 6, untyped(undefined)); }],
  ['RangeError: box: expected 6 numbers, not 12', () => world.queryBox([...UNIT, ...UNIT])],
  ['RangeError: box: expected 1 row', () => world.queryBox(untyped(times(6, () => UNIT)))],
  ['RangeError: center: expected 3 numbers, not 2', () => world.querySphere(0, 0, 1)],
  ['RangeError: radius', () => world.querySphere(0, 0, 0, -1)],
  ['TypeError: radii:', () => world.querySpheres(ORIGIN, untyped(undefined))],
  ['RangeError: skip: expected 1 row, not 2', () => world.query(UNIT, { skip: [[0], [1]] })],
  ['RangeError: dtype:', () => new World([], untyped({ dtype: 'float16' }))],
  ['RangeError: bytes:', () => World.fromBytes(world.toBytes().subarray(1))],
  ['TypeError: bytes:', () => World.fromBytes(untyped([...world.toBytes()]))],
  ['RangeError: ids, row 1:', world.remove.bind(world, [0, 9])],
  ['RangeError: pairs, row 1:', world.exclude.bind(world, [[0, 1], [1, 1]])],
  ['RangeError: ids, row 1:', () => world.boxes([0, 9])],
  ['RangeError: id:', () => world.partners(9)],
  ['TypeError: out:', () => world.update(untyped({}))],
  ['RangeError: skin:', () => (world.skin = NaN)],
  ['RangeError: boxes, row 1:', () => world.query([UNIT, NAN_BOX])],
  ['RangeError: radii, row 1:', () => world.querySpheres([ORIGIN, ORIGIN], [1, NaN])],
  ['RangeError: directions, row 1:', () => world.raycast(ORIGIN, [ORIGIN, [Infinity, 0, 0]])],
  ['RangeError: halfExtents', () => world.raycastAny(ORIGIN, ORIGIN, { halfExtents: -1 })],
  ['RangeError: scope.group: expected 1 row, not 2', () => world.nearest(ORIGIN, { scope: { group: [1, 2] } })],
  ['RangeError: planes:', () => world.queryPlanes(times(33, () => [1, 0, 0, 0]))],
  ['RangeError: viewProjection: expected 16', () => world.queryFrustum([1])],
  ['RangeError: k:', () => world.nearest(ORIGIN, { k: 2 ** 30 })],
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
