/** Buildings on a map, in projected metres. Checksums sum the ids that are found. */
import { IdList, World } from 'broadphase';
import Flatbush from 'flatbush';
import { race, sized } from './race.js';
import { NODE_SIZES, indexOf } from './rivals.js';
import { sum, times, towns } from './scenes.js';

type Window = [minX: number, minY: number, maxX: number, maxY: number];

const FLAT = { dimensions: 2 } as const;
const UNSORTED = { sort: false };
const found = new IdList();

function viaWorld(world: World, windows: Window[]): number {
  let total = 0;
  for (const window of windows) total += sum(world.queryBox(window, UNSORTED, found).ids, found.count);
  return total;
}

function viaFlatbush(index: Flatbush, windows: Window[]): number {
  let total = 0;
  for (const window of windows) total += sum(index.search(window[0], window[1], window[2], window[3]));
  return total;
}

function askOnce(world: World, windows: Window[]): number {
  const total = viaWorld(world, windows);
  world.dispose();
  return total;
}

export function raceMaps(): void {
  const [count, label] = sized(200_000);
  const boxes = towns(count);
  const around = (windows: number, width: number) => times(windows, (i): Window => {
    const [x, y] = boxes.subarray(4 * (7919 * i % count));
    return [x + 1 - width / 2, y + 1 - width / 2, x + 1 + width / 2, y + 1 + width / 2];
  });
  const first = around(1, 500);
  race({
    job: `Map of ${label}, building the index`,
    ours: () => () => askOnce(new World(boxes, FLAT), first),
    rivals: { flatbush: NODE_SIZES.map((size) => () => () => viaFlatbush(indexOf(boxes, 4, size), first)) },
  });
  for (const [job, windows] of [['100 viewports', around(100, 500)], ['10,000 picks', around(10_000, 0)]] as const) {
    race({
      job: `Map of ${label}, ${job}`,
      ours: () => viaWorld.bind(undefined, new World(boxes, FLAT), windows),
      rivals: {
        flatbush: NODE_SIZES.map((size) => () => viaFlatbush.bind(undefined, indexOf(boxes, 4, size), windows)),
      },
    });
  }
  race({
    job: `Map of ${label}, copying the index to a worker`,
    ours: () => {
      const bytes = new World(boxes, FLAT).toBytes();
      return () => askOnce(World.fromBytes(structuredClone(bytes)), first);
    },
    rivals: {
      flatbush: [() => {
        const { data } = indexOf(boxes, 4, 16);
        return () => viaFlatbush(Flatbush.from(structuredClone(data)), first);
      }],
    },
  });
}
