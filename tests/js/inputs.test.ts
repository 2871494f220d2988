import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { IdList, OctGrid, PairList, Sweep, World, nearest, neighbors, overlaps, type Box } from 'broadphase';
import { UNIT, asCorners, asFields, asVector, randomBoxes, randomPoint, seeded, times } from './support.js';

for (const dimensions of [2, 3] as const) {
  const random = seeded(dimensions);
  const boxes = randomBoxes(random, 100, dimensions, 6);
  const points = times(100, () => randomPoint(random, dimensions, 6));
  const ids = [...boxes.keys()];

  test(`objects stand for their numbers in ${dimensions} dimensions`, () => {
    const world = new World(boxes);
    for (const form of [asFields, asCorners] as ((box: number[]) => Box)[]) {
      const other = new World();
      for (const id of ids) other.add(id, form(boxes[0]));
      other.move(ids, boxes.map(form));
      assert.deepEqual(other.boxes(ids), world.boxes(ids));
      assert.deepEqual(world.queryBox(form(boxes[1])), world.queryBox(boxes[1]));
    }
    const vectors = points.map(asVector);
    assert.deepEqual(neighbors(vectors, { cutoff: 1 }), neighbors(points, { cutoff: 1 }));
    assert.deepEqual(world.raycast(vectors[0], vectors, { halfExtents: vectors[1] }),
      world.raycast(points[0], points, { halfExtents: points[1] }));
    assert.deepEqual(world.queryPlanes([{ normal: vectors[0], constant: -20 }]),
      world.queryPlanes([...points[0], -20]));
    const elements = times(16, (i) => Number(i % 5 === 0));
    assert.deepEqual(world.queryFrustum({ elements }), world.queryFrustum(elements));
  });

  test(`a count reads the first rows of a pool, and nothing behind them, in ${dimensions} dimensions`, () => {
    for (const count of [0, 1, 40]) {
      const [some, few] = [boxes.slice(0, count), points.slice(0, count)];
      const group = ids.map((id) => (id < count ? id % 7 : NaN));
      const pooled = { dimensions, count, filters: { group } };
      const exact = { filters: { group: group.slice(0, count) } };
      for (const pool of [
        (rows: number[][]) => [...rows, [NaN]],
        (rows: number[][]) => [...rows.flat(), NaN],
        (rows: number[][]) => Float32Array.of(...rows.flat(), NaN),
        (rows: number[][]) => Float64Array.of(...rows.flat(), ...times(99, () => NaN)),
      ]) {
        assert.deepEqual(overlaps(pool(some), pooled), overlaps(some, exact));
        assert.deepEqual(overlaps(boxes, { other: pool(some), otherCount: count }), overlaps(boxes, { other: some }));
        assert.deepEqual(new OctGrid().find(pool(some), pooled), overlaps(some, exact));
        assert.deepEqual(neighbors(pool(few), { ...pooled, radii: group }), neighbors(few, {
          ...exact, radii: exact.filters.group,
        }));
        assert.deepEqual(nearest(pool(few), { dimensions, count }), nearest(few));

        const world = new World(pool(some), pooled);
        assert.deepEqual(world.update().begun, overlaps(some, exact));
        assert.deepEqual(world.query(pool(some), { count, scope: { group } }),
          world.query(some, { scope: exact.filters }));
        world.move(Uint32Array.from(ids), pool(boxes.slice(1, count + 1)), { count });
        assert.deepEqual([...world.boxes(world.ids(new IdList()))], boxes.slice(1, count + 1).flat());
        world.remove(ids, { count });
        assert.equal(world.size, 0);
      }
    }
  });
}

test('typed arrays of another realm are known', () => {
  const foreign = (type: string, values: unknown[]) => runInNewContext(`${type}.from(values)`, { values }) as never;
  // Only in 32 bits does the margin close this gap.
  const boxes = [0, 0, 1, 1, 1 + 2 ** -23, 0, 2, 1];
  const options = { dimensions: 2, margin: 0.6 * 2 ** -24 } as const;
  assert.deepEqual(overlaps(foreign('Float32Array', boxes), options), overlaps(Float32Array.from(boxes), options));
  const world = new World([UNIT, UNIT], { filters: { category: foreign('BigUint64Array', [1n, 1n << 63n]) } });
  const flags: Uint8Array = foreign('Uint8Array', [0]);
  assert.deepEqual([...world.queryAny(UNIT, { scope: { mask: 1n << 63n } }, flags)], [1]);
});

test('objects work behind a deep proxy', () => {
  const reactive = <Target extends object>(target: Target): Target => new Proxy(target, {
    get(object, key, receiver) {
      const value: unknown = Reflect.get(object, key, receiver);
      return typeof value === 'object' && value !== null && !ArrayBuffer.isView(value) ? reactive(value) : value;
    },
  });
  const [world, sweep, grid] = [reactive(new World()), reactive(new Sweep()), reactive(new OctGrid())];
  const boxes = reactive([asFields([0, 0, 1, 1]), asFields([1, 1, 2, 2])]);
  world.margin = 1;
  world.add([0, 1], boxes);
  for (const pairs of [world.update().begun, sweep.find(boxes), grid.find(boxes)]) {
    assert.deepEqual(pairs, Uint32Array.of(0, 1));
  }
  assert.deepEqual([...world.query(boxes[0], {}, reactive(new PairList()))], [[0, 0], [0, 1]]);
  world.dispose();
  assert.throws(() => world.size, /disposed/);
});

test('a getter of the options may make the same call with other numbers', () => {
  const world = new World([[0, 0, 1, 1], [5, 5, 6, 6]]);
  const options = {
    get sort() {
      return world.queryBox(0, 0, 1, 1).length === 1;
    },
  };
  assert.deepEqual(world.queryBox(5, 5, 6, 6, options), Uint32Array.of(1));
});

test('a getter of a box may use the package, and grow its memory', () => {
  const world = new World([[0, 0, 1, 1], [5, 5, 6, 6]]);
  const box = {
    minX: 4, minY: 4, maxX: 7,
    get maxY() {
      new World().reserve(100_000);
      return 6 + world.queryBox(0, 0, 1, 1).length;
    },
  };
  assert.deepEqual(world.queryBox(box), Uint32Array.of(1));
});
