import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NO_ID, PairList, World } from 'broadphase';
import { UNIT, meet, pairsWithin, randomBoxes, rowsOf, seeded, sorted, times } from './support.js';

function less(pairs: Uint32Array, others: Uint32Array): Uint32Array {
  const gone = new Set(rowsOf(others).map(String));
  return sorted(rowsOf(pairs).filter((pair) => !gone.has(String(pair))));
}

for (const dimensions of [2, 3] as const) {
  test(`pairs and events follow random edits in ${dimensions} dimensions`, () => {
    const random = seeded(dimensions);
    const world = new World([], { dimensions, margin: 0.125 });
    const model = new Map<number, number[]>();
    const send = (ids: number[]) => randomBoxes(random, ids.length, dimensions).map((box, i) => {
      model.set(ids[i], box);
      return box;
    });
    let before: Uint32Array = new Uint32Array(0);
    for (let frame = 0; frame < 12; frame++) {
      const added = times(40, (i) => NO_ID - 1 - 8_000_000 * (40 * frame + i));
      world.add(added, send(added));
      const moved = [...model.keys()].filter(() => random(0, 1) < (frame % 2 ? 0.02 : 0.7));
      world.move(Uint32Array.from(moved), Float32Array.from(send(moved).flat()));
      const removed = [...model.keys()].filter(() => random(0, 1) < 0.1);
      world.remove(removed);
      for (const id of removed) model.delete(id);

      const live = [...model].sort(([a], [b]) => a - b);
      const now = pairsWithin(live, ([, a], [, b]) => meet(a, b, 0.25)).map((index) => live[index][0]);
      assert.deepEqual(world.update(), { begun: less(now, before), ended: less(before, now) });
      assert.deepEqual(world.pairs(), now);
      assert.deepEqual([world.size, world.pairCount], [live.length, now.length / 2]);
      assert.deepEqual([...world.ids()], live.map(([id]) => id));
      assert.deepEqual(rowsOf(world.boxes(world.ids()), 2 * dimensions), live.map(([, box]) => box));
      before = now;
    }
  });
}

test('filters and exclusions end and begin pairs', () => {
  const world = new World([UNIT, UNIT]);
  const events = { begun: new PairList(), ended: new PairList() };
  const expectEvents = (begun: number, ended: number) => {
    assert.equal(world.update(events), events);
    assert.deepEqual([events.begun.count, events.ended.count], [begun, ended]);
  };
  expectEvents(1, 0);
  world.exclude([[1, 0]]);
  assert.deepEqual(world.exclusions(), Uint32Array.of(0, 1));
  expectEvents(0, 1);
  world.allow([0, 1]);
  assert.deepEqual(world.partners(0), Uint32Array.of(1));
  expectEvents(1, 0);
  world.setFilters([0, 1], { static: true });
  expectEvents(0, 1);
  world.setFilters(1);
  expectEvents(1, 0);
  world.clear();
  expectEvents(0, 1);
});

test('filters are read back as they were given', () => {
  const filters = {
    category: BigUint64Array.of(1n << 63n, 5n),
    mask: BigUint64Array.of(7n, 2n ** 64n - 1n),
    group: Int32Array.of(-1, 2 ** 31 - 1),
    scene: Int32Array.of(65_534, -1),
    static: Uint8Array.of(1, 0),
  };
  assert.deepEqual(new World([UNIT, UNIT], { filters }).filters([0, 1]), filters);
});

test('doubles are rounded outward', () => {
  const world = new World([[0.1, 0.1, 0.7, 0.7]]);
  const [minX, , maxX] = world.boxes(0);
  assert(minX < 0.1 && maxX > 0.7);
  assert.deepEqual([0, 1, 0.5, 2 ** 32].map((id) => world.has(id)), [true, false, false, false]);
});

test('a skin keeps trembling boxes calm', () => {
  const world = new World([[0, 0, 1, 1], [1, 0, 2, 1]], { skin: 0.1 });
  world.update();
  world.move(1, [1.01, 0, 2.01, 1]);
  assert.equal(world.update().ended.length, 0);
  world.skin = 0;
  assert.equal(world.update().ended.length, 2);
});

test('reserve takes memory and trim gives it back', () => {
  const world = new World([UNIT]);
  world.reserve(100_000, 1000);
  const reserved = world.memory;
  world.trim();
  assert(reserved > 2_400_000 && world.memory < reserved / 10);
});
