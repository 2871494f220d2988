import assert from 'node:assert/strict';
import { test } from 'node:test';
import { OctGrid } from 'broadphase';
import { meet, pairsWithin, randomBoxes, seeded, times, touching } from './support.js';

const boxes = randomBoxes(seeded(1), 400, 3);

test('the grid misses nothing, and its candidates share a sector', () => {
  const grid = new OctGrid({ jitter: 1 });
  for (let frame = 0; frame < 4; frame++) {
    grid.lookAt([6, 5, 7], [frame, 2, 0]);
    grid.reset();
    assert.deepEqual(grid.find(boxes, { margin: 0.125 }), pairsWithin(boxes, (a, b) => meet(a, b, 0.25)));
    const candidates = grid.find(Float32Array.from(boxes.flat()), { candidates: true, dimensions: 3 });
    assert.deepEqual(candidates, pairsWithin([...grid.boxSectors()], (a, b) => (a & b) !== 0));
  }
  grid.trim();
  const rectangles = randomBoxes(seeded(2), 100, 2);
  assert.deepEqual(grid.find(rectangles), pairsWithin(rectangles, touching));
  assert.equal(grid.find(boxes, { filters: { mask: 0 } }).length, 0);
});

test('by centre, it finds just the pairs whose centres share a sector', () => {
  const grid = new OctGrid({ jitter: 0.3, byCenter: true });
  grid.view = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -6, -6, -6, 1];
  grid.reset();
  const boundaries = grid.boundaries();
  const below = (box: number[], axis: number) => Number((box[axis] + box[3 + axis]) / 2 - 6 <= boundaries[axis]);
  const sectorOf = (box: number[]) => 4 * below(box, 0) + 2 * below(box, 2) + below(box, 1);
  const found = grid.find(boxes);
  assert.deepEqual(found, pairsWithin(boxes, (a, b) => meet(a, b) && sectorOf(a) === sectorOf(b)));
  assert(found.length < pairsWithin(boxes, touching).length);
  grid.counts().forEach((count, sector) => {
    const members = Uint32Array.from(boxes.keys()).filter((id) => sectorOf(boxes[id]) === sector);
    assert.deepEqual(grid.members(sector), members);
    assert.equal(count, members.length);
  });
  grid.reset();
  assert.equal(grid.boxSectors().length, 0);
});

test('the grid is exact far from the origin', () => {
  const grid = new OctGrid({ jitter: 0 });
  grid.lookAt({ x: 5e6 + 0.15, y: 0, z: 0 }, { x: 5e6 + 0.15, y: 0, z: -1 });
  grid.reset();
  assert.equal(grid.find([[5e6, 0, 5e6 + 0.1, 1], [5e6 + 0.2, 0, 5e6 + 0.3, 1]]).length, 0);
  assert.deepEqual([grid.sector([5e6 + 0.1, 1, 1]), grid.sector([5e6 + 0.2, 1, 1])], [4, 0]);
});

test('the seed fixes the boundaries', () => {
  const sequence = (seed: number) => {
    const grid = new OctGrid({ seed });
    return times(20, () => {
      grid.reset();
      return [...grid.boundaries()];
    }).flat();
  };
  assert.deepEqual(sequence(7), sequence(7));
  assert.notDeepEqual(sequence(7), sequence(2 ** 32 + 7));
  assert.deepEqual(new Set(sequence(7)), new Set([-10, 10]));
});

test('handedness decides which way the camera looks', () => {
  const grid = new OctGrid();
  grid.lookAt([0, 0, 0], [0, 0, -1]);
  assert.equal(grid.view[10], 1);
  grid.lookAt([0, 0, 0], [0, 0, -1], [0, 1, 0], 'left');
  assert.equal(grid.view[10], -1);
});
