import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { HitList, IdList, NeighborList, OctGrid, PairList, Sweep, World, neighbors, overlaps } from 'broadphase';
import { UNIT, pairsWithin, randomBoxes, seeded, times, touching } from './support.js';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

/** Fifty of these do not fit at once. The memory is reserved and never touched, so they are quick. */
function largeWorld(): World {
  const world = new World();
  world.reserve(1_000_000);
  assert(50 * world.memory > 2 ** 31);
  return world;
}

function youngBytes(): number {
  return getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_used_size ?? NaN;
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

test('a frame loop makes no garbage', async () => {
  const boxes = Float32Array.from(randomBoxes(seeded(2), 20, 3, 4).flat());
  const doubles = Float64Array.from(boxes);
  const point = Float64Array.of(1.5, 1.25, 0.1);
  const matrix = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  const [world, grid] = [new World(boxes, { dimensions: 3 }), new OctGrid()];
  const ids = world.ids();
  const [pairs, hits, seen, near] = [new PairList(), new HitList(), new IdList(), new NeighborList()];
  const events = { begun: new PairList(), ended: new PairList() };
  const filters = { category: new Uint8Array(20).fill(1), mask: ~2 };
  const search = { dimensions: 3, count: 19, margin: 1, filters } as const;
  const box = { minX: 0.5, minY: 0.5, minZ: 0.5, maxX: 2.5, maxY: 2.5, maxZ: 2.5 };
  const scoped = { scope: { mask: 1 } };
  const within = { dimensions: 3, cutoff: 3 } as const;
  const runFrames = (count: number) => {
    for (let frame = 0; frame < count; frame++) {
      overlaps(doubles, search, pairs);
      neighbors(boxes, within, near);
      grid.view = matrix;
      grid.reset();
      grid.find(boxes, search, pairs);
      world.move(ids, doubles);
      world.move(3, box);
      world.queryBox(box, scoped, seen);
      world.querySphere(1, 1, 1, 2, undefined, seen);
      world.update(events);
      world.pairs(pairs);
      world.query(boxes, scoped, pairs);
      world.raycast(point, point, scoped, hits);
      world.nearest(point, undefined, hits);
      world.queryFrustum(matrix, undefined, seen);
    }
  };
  // Until the engine has compiled the loop, which it does in its own time, it boxes numbers.
  const frames = 1000;
  let bytesPerFrame = Infinity;
  for (let round = 0; round < 60 && bytesPerFrame > 8; round++) {
    await setTimeout(10);
    collectGarbage();
    const before = youngBytes();
    runFrames(frames);
    bytesPerFrame = Math.abs(youngBytes() - before) / frames;
  }
  assert(bytesPerFrame <= 8, `${bytesPerFrame} bytes a frame, and the least object takes 12`);
});
