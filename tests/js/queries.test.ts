import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HitList, IdList, NO_ID, World } from 'broadphase';
import { meet, pairsBetween, randomBoxes, randomPoint, rowsOf, seeded, times, touching } from './support.js';

/** Stand-ins for rows of either length, which the compiler cannot spread into a call. */
type Two = [number, number];
type Four = [...Two, ...Two];

function distanceTo(box: number[], point: number[]): number {
  const gaps = point.map((value, axis) => Math.max(box[axis] - value, 0, value - box[point.length + axis]));
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
}

/** The boxes at a finite distance as [id, distance], nearest first. */
function ranked(boxes: number[][], distance: (box: number[], id: number) => number): number[][] {
  return boxes.map((box, id) => [id, distance(box, id)]).filter(([, t]) => t < Infinity).sort((a, b) => a[1] - b[1]);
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
        assert.deepEqual(Array.from(all.ids, (id, hit) => [id, all.distances[hit]]), expected[i]);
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
    assert.deepEqual([...list], expected);
    points.forEach((point, i) => {
      const one = world.queryNearest(point, { k: 3, maxDistance: 1.01, scope: { mask: 2 } }, list);
      assert.deepEqual([...one], expected.slice(3 * i, 3 * i + 3).filter(([id]) => id !== NO_ID));
    });
    assert.equal(world.nearest(points, { k: 0 }).ids.length + world.queryNearest(points[0], { k: 0 }).ids.length, 0);
  });

  test(`one query gives ids, from an array or from plain numbers, in ${dimensions} dimensions`, () => {
    const list = new IdList();
    const idsWhere = (accept: (box: number[]) => boolean) => [...boxes.keys()].filter((id) => accept(boxes[id]));
    for (const region of randomBoxes(random, 20, dimensions)) {
      const expected = idsWhere((box) => meet(box, region));
      assert.deepEqual([...world.queryBox(region)], expected);
      assert.deepEqual([...world.queryBox(...region as Four, undefined, list)], expected);
      assert.deepEqual([...world.queryBox(...region as Four, { sort: false }).sort()], expected);
      assert.deepEqual([...world.queryBox(region, { skip: expected.slice(1) })], expected.slice(0, 1));
    }
    for (const point of points) {
      const expected = idsWhere((box) => distanceTo(box, point) <= 1.5);
      assert.deepEqual([...world.querySphere(point, 1.5)], expected);
      assert.deepEqual([...world.querySphere(...point as Two, 1.5, {}, list)], expected);
      assert.deepEqual(world.queryNearest(...point as Two, { k: 4 }), world.nearest(point, { k: 4 }));
    }
  });

  test(`each query of a batch can skip its own ids in ${dimensions} dimensions`, () => {
    world.prepareQueries();
    assert.deepEqual(world.query(boxes, { skip: boxes.map((_, id) => [id, NO_ID]) }),
      pairsBetween(boxes, boxes, (a, b, i, j) => i !== j && meet(a, b)));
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

test('queries take their numbers unrounded', () => {
  const map = new World([[15_550_001, 4_250_000, 15_550_002, 4_250_001]]);
  assert.deepEqual([...map.raycast([15_550_000.4, 4_250_000.5], [1, 0], { maxT: 0.7 }, new HitList())],
    [[0, 15_550_001 - 15_550_000.4]]);
  const points = new World([5_400_000.05, 5_400_000.45].map((y) => [5e5, y, 5e5, y]));
  assert.deepEqual(points.queryNearest(5e5, 5_400_000.45, { k: 2 }).ids, Uint32Array.of(1, 0));

  const [near, far] = [0.01, 10_000];
  for (const x of [0, 35_000.3, 6_400_000.3]) {
    const world = new World([9900, 10_100].map((depth) => [x, 0, -depth - 1, x + 1, 1, -depth]));
    world.add([2, 3], [1.99, 2.01].map((side) => [x + side, 0, -2, x + 3, 0, -1]));
    const depthRows = [(far + near) / (near - far), -1, -x, 0, 2 * far * near / (near - far), 0];
    assert.deepEqual(world.queryFrustum([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, ...depthRows]), Uint32Array.of(0, 2));
  }
});

test('a body slides over the floor that it touches, and learns the normal of the wall', () => {
  const world = new World([[-9, -1, 9, 0.1], [3, 0, 4, 5]]);
  const body = [0, 0.1, 1, 2];
  const directions = [[4, 0], [0, -1], [0, 1]];
  assert.deepEqual(world.castBoxes(body, directions).ids, Uint32Array.of(0, 0, 0));
  assert.deepEqual(world.castBoxes(body, directions, { ignoreTouching: true, normals: true }), {
    ids: Uint32Array.of(1, 0, NO_ID),
    distances: Float64Array.of(0.5, 0, Infinity),
    normals: Float64Array.of(-1, 0, 0, 1, 0, 0),
  });
  assert.deepEqual(world.raycastAll([9, 1], [-1, 0], { normals: true }).normals, Float64Array.of(1, 0));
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
