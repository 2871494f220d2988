import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { OctGrid, PairList, Sweep, World, overlaps } from 'broadphase';
import { UNIT, collectGarbage, pairsWithin, randomBoxes, seeded, times, touching } from './support.js';

/** Fifty of these do not fit at once. The memory is reserved and never touched, so they are quick. */
function largeWorld(): World {
  const world = new World();
  world.reserve(1_000_000);
  assert(50 * world.memory > 2 ** 31);
  return world;
}

test('results and objects survive the growth of the memory', () => {
  const boxes = randomBoxes(seeded(1), 200, 3);
  const world = new World(boxes);
  const results = [overlaps(boxes), world.update().begun, world.pairs(), overlaps(boxes, {}, new PairList()).pairs];
  const expected = pairsWithin(boxes, touching);
  largeWorld().dispose();
  overlaps([UNIT, UNIT]);
  assert.deepEqual(world.pairs(), expected);
  world.dispose();
  for (const result of results) assert.deepEqual(result.subarray(0, expected.length), expected);
});

test('disposing frees an object, and forbids its use', () => {
  for (let i = 0; i < 50; i++) largeWorld()[Symbol.dispose]();
  const [world, sweep, grid] = [new World(), new Sweep(), new OctGrid()];
  for (const object of [world, sweep, grid, world]) object.dispose();
  for (const use of [() => world.size, () => world.query([UNIT]), () => sweep.find([UNIT]), () => grid.counts()]) {
    assert.throws(use, /disposed/);
  }
});

test('forgotten objects are freed', async () => {
  for (let i = 0; i < 50; i++) {
    largeWorld();
    collectGarbage();
    await setTimeout(1);
  }
});

test('running out of memory is an error from which all recovers', () => {
  const held: World[] = [];
  assert.throws(() => {
    for (;;) held.push(largeWorld());
  }, /out of memory/);
  assert.throws(() => overlaps(new Float32Array(6 * 10_000), { dimensions: 3 }), /out of memory/);
  for (const world of held) world.dispose();
  assert.deepEqual(overlaps([UNIT, UNIT]), Uint32Array.of(0, 1));
});

test('a call that is refused keeps no memory', () => {
  const world = new World([UNIT]);
  assert.throws(() => { world.reserve(30_000_000); }, /out of memory/);
  assert(world.memory < 1e6);
  times(8, largeWorld).forEach((large) => { large.dispose(); });
});
