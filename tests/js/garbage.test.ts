/** In a process of its own, so that the engine has seen only the forms of input that one game would use. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { getHeapSpaceStatistics } from 'node:v8';
import { HitList, IdList, NeighborList, OctGrid, PairList, World, neighbors, overlaps } from 'broadphase';
import { collectGarbage, randomBoxes, seeded } from './support.js';

function youngBytes(): number {
  return getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_used_size ?? NaN;
}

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
