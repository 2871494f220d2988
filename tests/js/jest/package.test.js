/* global expect, require, test, Buffer */
const { World, overlaps } = require('broadphase');

test('arrays from outside the sandbox are known', () => {
  const outer = Buffer.from([0, 0, 2, 2, 1, 1, 3, 3]);
  expect([...overlaps(outer, { dimensions: 2 })]).toEqual([0, 1]);
  const world = World.fromBytes(Buffer.from(new World(outer, { dimensions: 2 }).toBytes()));
  expect([...world.update().begun]).toEqual([0, 1]);
  world[Symbol.dispose ?? Symbol.for('Symbol.dispose')]();
  expect(() => world.size).toThrow('disposed');
});
