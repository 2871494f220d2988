import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HitList, IdList, NO_ID, World } from 'broadphase';
import { meet, pairsBetween, randomBoxes, randomPoint, rowsOf, seeded, times, touching } from './support.js';

function distanceTo(box: number[], point: number[]): number {
  const gaps = point.map((value, axis) => Math.max(box[axis] - value, 0, value - box[point.length + axis]));
  return Math.fround(Math.hypot(...gaps));
}

/** The boxes at a finite distance as [id, distance], nearest first. */
function ranked(boxes: number[][], distance: (box: number[], id: number) => number): number[][] {
  return boxes.map((box, id) => [id, distance(box, id)]).filter(([, t]) => t < Infinity).sort((a, b) => a[1] - b[1]);
}

function asRows({ ids, distances }: { ids: Uint32Array; distances: Float32Array }): number[][] {
  return Array.from(ids, (id, i) => [id, Math.round(1e4 * distances[i]) / 1e4]);
}

for (const dimensions of [2, 3] as const) {
  const random = seeded(dimensions);
  const boxes = randomBoxes(random, 300, dimensions, dimensions === 2 ? 30 : 12);
  const world = new World(boxes, { filters: { category: boxes.map((_, id) => 1 << id % 2) } });
  const points = times(40, () => randomPoint(random, dimensions, 14).map((value) => value + 1 / 16));
  const alongX = times(dimensions, (axis) => (axis === 0 ? 2 : 0));

  test(`box and sphere queries match brute force in ${dimensions} dimensions`, () => {
    const regions = randomBoxes(random, 40, dimensions);
    assert.deepEqual(world.query(regions), pairsBetween(regions, boxes, touching));
    const scope = { mask: regions.map((_, i) => 1 << i % 2) };
    const inScope = pairsBetween(regions, boxes, (a, b, i, id) => meet(a, b) && i % 2 === id % 2);
    assert.deepEqual(world.query(regions, { scope }), inScope);
    const asked = new Set(rowsOf(inScope).map(([i]) => i));
    assert.deepEqual(world.queryAny(regions, { scope }), Uint8Array.from(regions, (_, i) => Number(asked.has(i))));
    const radii = points.map((_, i) => 0.51 + (i % 3));
    assert.deepEqual(world.querySpheres(points, radii),
      pairsBetween(points, boxes, (center, box, i) => distanceTo(box, center) <= radii[i]));
  });

  test(`casts match brute force in ${dimensions} dimensions`, () => {
    for (const halfExtents of [undefined, 0.25]) {
      const options = { maxT: 1, halfExtents };
      const half = halfExtents ?? 0;
      const expected = points.map((origin) => ranked(boxes, (box) => {
        const path = [...origin, ...origin.map((value, axis) => value + alongX[axis])];
        return meet(path, box, half) ? Math.max(0, (box[0] - half - origin[0]) / 2) : Infinity;
      }));
      const first = world.raycast(points, alongX, options);
      assert.deepEqual(world.raycastAny(points, alongX, options),
        Uint8Array.from(expected, (hits) => +(hits.length > 0)));
      points.forEach((origin, i) => {
        const all = world.raycastAll(origin, alongX, options);
        assert.deepEqual([...all.ids], expected[i].map(([id]) => id));
        all.distances.forEach((t, hit) => {
          assert(Math.abs(t - expected[i][hit][1]) < 1e-4);
        });
        assert.deepEqual([first.ids[i], first.distances[i]], [all.ids.at(0) ?? NO_ID, all.distances.at(0) ?? Infinity]);
      });
    }
  });

  test(`nearest boxes match brute force in ${dimensions} dimensions`, () => {
    const list = world.nearest(points, { k: 3, maxDistance: 1.01, scope: { mask: 2 } }, new HitList());
    const expected = points.flatMap((point) => {
      const near = ranked(boxes, (box) => distanceTo(box, point)).filter(([id, gap]) => id % 2 && gap <= 1.01);
      return times(3, (rank) => near[rank] ?? [NO_ID, Infinity]);
    });
    assert.equal(list.count, expected.length);
    assert.deepEqual(asRows(list).slice(0, list.count), asRows({
      ids: Uint32Array.from(expected, ([id]) => id), distances: Float32Array.from(expected, ([, distance]) => distance),
    }));
  });

  test(`planes match brute force in ${dimensions} dimensions`, () => {
    const expected = Uint32Array.from(boxes.keys()).filter((id) => id % 2 === 0 && boxes[id][dimensions] >= 4.05);
    assert.deepEqual(world.queryPlanes([[...alongX, -8.1]], { scope: { mask: 1 } }), expected);
  });
}

test('a frustum follows the depth convention, and sorts ids of any size', () => {
  const identity = times(16, (i) => Number(i % 5 === 0));
  const world = new World();
  const ids = [NO_ID - 1, 70_000, 2 ** 24, 3, 300];
  world.add(ids, [0.5, -0.5, 0.6, 2, 0.7].map((z) => [0, 0, z, 0.1, 0.1, z + 0.1]));
  assert.deepEqual(world.queryFrustum(identity), Uint32Array.of(300, 70_000, 2 ** 24, NO_ID - 1));
  const list = world.queryFrustum(identity, { depth: '0..1' }, new IdList());
  assert.deepEqual(list.ids.slice(0, list.count), Uint32Array.of(300, 2 ** 24, NO_ID - 1));
});

test('a scope leaves out a group and other scenes', () => {
  const square = [0, 0, 1, 1];
  const world = new World(times(4, () => square), { filters: { group: [0, -1, -1, -1], scene: [-1, -1, 0, 1] } });
  assert.deepEqual(world.query(square, { scope: { group: 0, scene: 0 } }), Uint32Array.of(0, 1, 0, 2));
});

test('an empty batch and an empty world give empty answers', () => {
  const world = new World();
  assert.equal(world.query([], { scope: { mask: [] } }).length, 0);
  assert.equal(world.raycast([], [1, 0, 0]).ids.length, 0);
  assert.equal(world.raycastAll([0, 0, 0], [1, 0, 0]).ids.length, 0);
  assert.deepEqual(world.nearest([0, 0, 0]).ids, Uint32Array.of(NO_ID));
});
