/** Frames of a 2D game, whose entities are objects. Each frame's checksum sums the ids of those that meet. */
import { IdList, NeighborList, PairList, World, neighbors, overlaps } from 'broadphase';
import Flatbush from 'flatbush';
import KDBush from 'kdbush';
import RBush from 'rbush';
import { race, sized, type Entrant } from './race.js';
import { LEAF_SIZES, NODE_SIZES } from './rivals.js';
import { seeded, times } from './scenes.js';

const [LARGEST_RADIUS, SIGHT] = [12, 75];

class Entity {
  readonly radius: number;
  x: number;
  y: number;
  minX = NaN;
  minY = NaN;
  maxX = NaN;
  maxY = NaN;
  private readonly speedX: number;
  private readonly speedY: number;

  constructor(readonly id: number, side: number, random: () => number) {
    this.radius = LARGEST_RADIUS * (0.25 + 0.75 * random());
    [this.x, this.y] = [side * random(), side * random()];
    [this.speedX, this.speedY] = [4 * random() - 2, 4 * random() - 2];
    this.fly(side);
  }

  /** The arena wraps, so that the crowd stays as dense however many frames are run. */
  fly(side: number): void {
    this.x += this.speedX + (this.x < 0 ? side : this.x > side ? -side : 0);
    this.y += this.speedY + (this.y < 0 ? side : this.y > side ? -side : 0);
    this.minX = this.x - this.radius;
    this.minY = this.y - this.radius;
    this.maxX = this.x + this.radius;
    this.maxY = this.y + this.radius;
  }
}

type Rule = (a: Entity, b: Entity) => number;
const touches: Rule = (a, b) =>
  (a !== b && (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= (a.radius + b.radius) ** 2 ? b.id : 0);
const sees: Rule = (a, b) => (a !== b && (a.x - b.x) ** 2 + (a.y - b.y) ** 2 <= SIGHT ** 2 ? b.id : 0);

/** Everything flies, and one entity in 50 is replaced. Then the frame finds who meets. */
function game(count: number, setUp: (all: Entity[]) => (reborn: number[]) => number): Entrant {
  return () => {
    const [random, side] = [seeded(count), 40 * Math.sqrt(count)];
    const all = times(count, (id) => new Entity(id, side, random));
    const frame = setUp(all);
    return () => {
      const reborn = times(count / 50, () => Math.floor(count * random()));
      for (const id of reborn) all[id] = new Entity(id, side, random);
      for (const entity of all) entity.fly(side);
      return frame(reborn);
    };
  };
}

function sumBothWays(all: Entity[], { count, pairs }: PairList | NeighborList, rule: Rule): number {
  let total = 0;
  for (let k = 0; k < count; k++) {
    total += rule(all[pairs[2 * k]], all[pairs[2 * k + 1]]) + rule(all[pairs[2 * k + 1]], all[pairs[2 * k]]);
  }
  return total;
}

function oneCallEach(count: number, rule: Rule, ask: (world: World, entity: Entity, out: IdList) => void): Entrant {
  return game(count, (all) => {
    const [world, found] = [new World(all), new IdList()];
    return (reborn) => {
      for (const id of reborn) {
        world.remove(id);
        world.add(id, all[id]);
      }
      for (const entity of all) world.move(entity.id, entity);
      let total = 0;
      for (const entity of all) {
        ask(world, entity, found);
        for (let k = 0; k < found.count; k++) total += rule(entity, all[found.ids[k]]);
      }
      return total;
    };
  });
}

/** What a game's author writes by hand: lists of centres in a grid whose cells are as wide as the longest reach. */
function withGrid(count: number, reach: number, rule: Rule): Entrant[] {
  return [game(count, (all) => {
    const columns = Math.ceil(40 * Math.sqrt(count) / reach) + 5;
    const [heads, links] = [new Int32Array(columns * columns), new Int32Array(count)];
    const cellOf = ({ x, y }: Entity) => Math.floor(x / reach + 2) + columns * Math.floor(y / reach + 2);
    return () => {
      heads.fill(-1);
      for (const entity of all) {
        links[entity.id] = heads[cellOf(entity)];
        heads[cellOf(entity)] = entity.id;
      }
      let total = 0;
      for (const entity of all) {
        for (let row = -1, own = cellOf(entity); row <= 1; row++) {
          for (let cell = own + row * columns - 1; cell <= own + row * columns + 1; cell++) {
            for (let id = heads[cell]; id >= 0; id = links[id]) total += rule(entity, all[id]);
          }
        }
      }
      return total;
    };
  })];
}

function withFlatbush(count: number): Entrant[] {
  return NODE_SIZES.map((nodeSize) => game(count, (all) => () => {
    const index = new Flatbush(count, nodeSize);
    for (const { minX, minY, maxX, maxY } of all) index.add(minX, minY, maxX, maxY);
    index.finish();
    let total = 0;
    for (const entity of all) {
      const { minX, minY, maxX, maxY } = entity;
      for (const id of index.search(minX, minY, maxX, maxY)) total += touches(entity, all[id]);
    }
    return total;
  }));
}

function withRBush(count: number): Entrant[] {
  return [game(count, (all) => () => {
    const index = new RBush<Entity>().load(all);
    let total = 0;
    for (const entity of all) for (const other of index.search(entity)) total += touches(entity, other);
    return total;
  })];
}

function withKDBush(count: number): Entrant[] {
  const found = new Uint32Array(count);
  return LEAF_SIZES.map((leafSize) => game(count, (all) => () => {
    const index = new KDBush(count, leafSize);
    for (const { x, y } of all) index.add(x, y);
    index.finish();
    let total = 0;
    for (const entity of all) {
      const hits = index.withinInto(entity.x, entity.y, SIGHT, found);
      for (let k = 0; k < hits; k++) total += sees(entity, all[found[k]]);
    }
    return total;
  }));
}

export function raceGames(): void {
  const unsorted = { sort: false };
  for (const [count, label] of [sized(500), sized(20_000)]) {
    const steps = Math.ceil(10_000 / count);
    const packages = { flatbush: withFlatbush(count), rbush: withRBush(count) };
    const rivals = { ...packages, 'a grid by hand': withGrid(count, 2 * LARGEST_RADIUS, touches) };
    const pairs = new PairList();
    race({
      job: `Game frame, ${label} discs, by one search`,
      ours: game(count, (all) => () => sumBothWays(all, overlaps(all, unsorted, pairs), touches)),
      rivals, steps,
    });
    race({
      job: `Game frame, ${label} discs, by a move and a query for each`,
      ours: oneCallEach(count, touches, (world, entity, out) => world.queryBox(entity, unsorted, out)),
      rivals, steps,
    });
  }
  const [count, label] = sized(5000);
  const rivals = { 'kdbush': withKDBush(count), 'a grid by hand': withGrid(count, SIGHT, sees) };
  const [inSight, list] = [{ cutoff: SIGHT, sort: false }, new NeighborList()];
  race({
    job: `Flock of ${label}, by one search`,
    ours: game(count, (all) => () => sumBothWays(all, neighbors(all, inSight, list), sees)),
    rivals, steps: 2, headline: true,
  });
  race({
    job: `Flock of ${label}, by a move and a query for each`,
    ours: oneCallEach(count, sees, (world, entity, out) => world.querySphere(entity, SIGHT, unsorted, out)),
    rivals, steps: 2,
  });
}
