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

test('a world is exact far from the origin, unless it is asked for floats', () => {
  const apart = [[5e6, 0, 5e6 + 0.1, 1], [5e6 + 0.2, 0, 5e6 + 0.3, 1]];
  const world = new World(apart);
  assert.equal(world.update().begun.length, 0);
  assert.deepEqual([...world.boxes([0, 1])], apart.flat());
  assert.deepEqual([0, 2, 0.5, 2 ** 32].map((id) => world.has(id)), [true, false, false, false]);
  const small = new World(apart, { dtype: 'float32' });
  assert.deepEqual(small.update().begun, Uint32Array.of(0, 1));
  assert.deepEqual(small.boxes(1, new Float32Array(4)), Float32Array.of(5e6, 0, 5e6 + 0.5, 1));
  assert.deepEqual([world.dtype, small.dtype], ['float64', 'float32']);
});

test('an empty world takes its dimensions from its first rows, and keeps its settings', () => {
  for (const box of [[0, 0, 1, 1], UNIT]) {
    for (const world of [new World(), World.fromBytes(new World().toBytes())]) {
      world.margin = 0.1;
      world.reserve(10_000);
      assert.equal(world.queryBox(box).length, 0);
      world.add([1, 2, 3], [...box, ...box, ...box]);
      assert.deepEqual([world.dimensions, world.margin, world.memory > 240_000], [box.length / 2, 0.1, true]);
      world.clear();
      assert.throws(() => { world.add(1, [box.length === 4 ? UNIT : [0, 0, 1, 1]]); }, RangeError);
    }
  }
});

test('a copy by bytes gives the same events, with edits pending and a skin', () => {
  const random = seeded(9);
  const world = new World(randomBoxes(random, 200, 2), { skin: 0.2, filters: { group: times(200, (i) => i % 9) } });
  const shake = (target: World, boxes: number[][]) => {
    target.move(times(boxes.length, (id) => id), boxes);
    return [target.update(), target.pairs()];
  };
  world.update();
  world.exclude(world.pairs().subarray(0, 20));
  world.move(199, 0, 0, 9, 9);
  const bytes = world.toBytes();
  const copies = [World.fromBytes(bytes), World.fromBytes(structuredClone(bytes.buffer))];
  const boxes = randomBoxes(random, 50, 2);
  const expected = shake(world, boxes);
  for (const copy of copies) assert.deepEqual(shake(copy, boxes), expected);
});

test('an empty box is held, but meets nothing', () => {
  const world = new World([UNIT, times(6, () => NaN)], { skipEmpty: true });
  assert.deepEqual([world.size, world.update().begun.length], [2, 0]);
  world.move(1, UNIT);
  assert.equal(world.update().begun.length, 2);
  world.move(0, 1, 1, 1, 0, 0, 0, { skipEmpty: true });
  assert.deepEqual([world.update().ended.length, [...world.queryBox(UNIT)]], [2, [1]]);
});

test('events that could not be copied come with the next call', () => {
  const world = new World([UNIT, UNIT]);
  assert.throws(() => world.update({ begun: new PairList(), ended: Object.freeze(new PairList()) }), TypeError);
  assert.deepEqual(world.update().begun, Uint32Array.of(0, 1));
  assert.equal(world.update().begun.length, 0);
});

test('a box may have any number of partners', () => {
  assert.deepEqual([...new World(times(700, () => UNIT)).partners(0)], times(699, (i) => i + 1));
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
