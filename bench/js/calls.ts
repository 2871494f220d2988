/** Times every public call, beside its rival if it has one, and beside the time that it spends in C. */
import { Session, type Profiler } from 'node:inspector';
import {
  HitList, IdList, NeighborList, OctGrid, PairList, Sweep, World, meshCandidates, meshEdges, meshPairs, nearest,
  neighbors, overlaps,
} from 'broadphase';
import { isWanted, measure, sized, smoke, type Entrant, type Step } from './race.js';
import { NODE_SIZES, indexOf, neighborsWithKDBush, withBoxIntersect, withFlatbush } from './rivals.js';
import { samples, type Sample } from './samples.js';
import { times } from './scenes.js';

const MILLISECONDS = 100;
const profiler = new Session();
profiler.connect();
profiler.post('Profiler.enable');
profiler.post('Profiler.setSamplingInterval', { interval: 200 });

/** The share of the profiler's samples that fall in WebAssembly. A session on its own thread answers at once. */
function shareInC(step: Step, steps: number): number {
  let nodes: Profiler.ProfileNode[] = [];
  profiler.post('Profiler.start');
  for (let i = 0; i < steps; i++) step();
  profiler.post('Profiler.stop', (_, { profile }) => (nodes = profile.nodes));
  const hits = (pattern: RegExp) => nodes.filter(({ callFrame }) => pattern.test(callFrame.url))
    .reduce((total, { hitCount = 0 }) => total + hitCount, 0);
  return hits(/^wasm:/) / Math.max(1, hits(/^(wasm|file):/) + (nodes.find(isCollector)?.hitCount ?? 0));
}

function isCollector({ callFrame }: Profiler.ProfileNode): boolean {
  return callFrame.functionName === '(garbage collector)';
}

/** A call by itself, or one that is set up afresh, like the rivals that it must agree with. */
type Call = (() => unknown) | [Entrant, Record<string, Entrant[]>];

function searchCalls({ dimensions, boxes, points, size, mesh }: Sample): Record<string, Call> {
  const [flat, within] = [{ dimensions }, { dimensions, cutoff: size }];
  const [pairs, near, hits] = [new PairList(), new NeighborList(), new HitList()];
  const [sweep, grid, eight] = [new Sweep({ axis: 'variance' }), new OctGrid(), { dimensions, k: 8 }];
  const isFlat = dimensions === 2;
  const edges = mesh && meshEdges(mesh.faces);
  return {
    'overlaps': [() => () => overlaps(boxes, flat), {
      'box-intersect': withBoxIntersect(dimensions, boxes), ...isFlat && { flatbush: withFlatbush(boxes) },
    }],
    'overlaps, into a list': () => overlaps(boxes, flat, pairs),
    'neighbors': [
      () => () => neighbors(points, within).pairs, isFlat ? { kdbush: neighborsWithKDBush(points, size) } : {},
    ],
    'neighbors, into a list': () => neighbors(points, within, near),
    'nearest': () => nearest(points, eight, hits),
    'Sweep.find': () => sweep.find(boxes, flat, pairs),
    'OctGrid, a frame': () => {
      grid.lookAt([1, 2, 3], [0, 0, 0]);
      grid.reset();
      grid.find(boxes, flat, pairs);
    },
    'OctGrid, its sectors': () => [grid.counts(), grid.boxSectors(), grid.members(0), grid.boundaries()],
    ...mesh && {
      meshEdges: () => meshEdges(mesh.faces, pairs),
      meshPairs: () => meshPairs('edge-face', { ...mesh, edges }, flat, pairs),
      meshCandidates: () => meshCandidates({ ...mesh, edges }, flat),
    },
  };
}

function editCalls({ dimensions, boxes, size }: Sample, world: World): Record<string, Call> {
  const [ids, bytes, pairs, list] = [world.ids(), world.toBytes(), new PairList(), new IdList()];
  const events = { begun: new PairList(), ended: new PairList() };
  const places = [boxes, boxes.map((value, i) => value + size * (Math.floor(i / (2 * dimensions)) % 7) / 50)];
  const [joints, held] = [overlaps(boxes, { dimensions }).subarray(0, 2 * ids.length), boxes.slice()];
  const [one, filters] = [places.map((rows) => rows.slice(0, 2 * dimensions)), [{ group: 1 }, {}]];
  let turn = 0;
  const build = (make: () => World) => () => {
    const made = make();
    made.prepareQueries();
    made.dispose();
  };
  return {
    'new World and prepareQueries': build(() => new World(boxes, { dimensions })),
    'fromBytes and prepareQueries': build(() => World.fromBytes(bytes)),
    'toBytes': () => world.toBytes(),
    'move of one': () => { world.move(0, one[turn ^= 1]); },
    'move': () => { world.move(ids, places[turn ^= 1]); },
    'move and update': () => {
      world.move(ids, places[turn ^= 1]);
      world.update(events);
    },
    'remove, add and update': () => {
      world.remove(ids);
      world.add(ids, boxes);
      world.update(events);
    },
    'setFilters, twice': () => { for (const each of filters) world.setFilters(ids, each); },
    'exclude, exclusions and allow': () => {
      world.exclude(joints);
      world.exclusions();
      world.allow(joints);
    },
    'pairs': () => world.pairs(),
    'pairs, into a list': () => world.pairs(pairs),
    'partners': () => world.partners(0, list),
    'has': () => world.has(0),
    'ids': () => world.ids(list),
    'boxes': () => world.boxes(ids, held),
    'filters': () => world.filters(ids),
    'reserve and trim': () => {
      world.reserve(2 * ids.length);
      world.trim();
    },
  };
}

function queryCalls({ dimensions, boxes, points, size }: Sample, world: World): Record<string, Call> {
  const count = world.size;
  const [pairs, list, hits, flags] = [new PairList(), new IdList(), new HitList(), new Uint8Array(count)];
  const rowsOf = (flat: Float64Array, width: number) =>
    times(Math.min(count, 997), (i) => [...flat.subarray(width * (7919 * i % count)).subarray(0, width)]);
  const [someBoxes, somePoints] = [rowsOf(boxes, 2 * dimensions), rowsOf(points, dimensions)];
  const direction = [0.6, 0.7, 0.3].slice(0, dimensions);
  const outside = points.map((value) => value - 2 * size);
  const [eight, reach] = [{ k: 8 }, { maxT: 20 * size }];
  const [x, y] = points;
  const view = [1 / size, 0, 0, 0, 0, 1 / size, 0, 0, 0, 0, 0, 0, -x / size, -y / size, 0, 100];
  const plane = [...times(dimensions, (axis) => Number(axis === 0)), -x];
  const eachOf = (rows: number[][], ask: (row: number[]) => number): Step => {
    let next = 0;
    return () => ask(rows[next++ % rows.length]);
  };
  const flatbush = (rows: number[][], ask: (index: ReturnType<typeof indexOf>, row: number[]) => number[]) => ({
    ...dimensions === 2 && {
      flatbush: NODE_SIZES.map((nodeSize) => () => {
        const index = indexOf(boxes, 4, nodeSize);
        return eachOf(rows, (row) => ask(index, row).length);
      }),
    },
  });
  return {
    queryBox: [
      () => eachOf(someBoxes, (box) => world.queryBox(box, undefined, list).count),
      flatbush(someBoxes, (index, box) => index.search(box[0], box[1], box[2], box[3])),
    ],
    queryNearest: [
      () => eachOf(somePoints, (point) => world.queryNearest(point, eight, hits).count),
      flatbush(somePoints, (index, point) => index.neighbors(point[0], point[1], eight.k)),
    ],
    querySphere: eachOf(somePoints, (point) => world.querySphere(point, size, undefined, list).count),
    raycastAll: eachOf(somePoints, (point) => world.raycastAll(point, direction, reach, hits).count),
    queryFrustum: () => world.queryFrustum(view, undefined, list),
    queryPlanes: () => world.queryPlanes(plane, undefined, list),
    query: () => world.query(boxes, undefined, pairs),
    queryAny: () => world.queryAny(boxes, undefined, flags),
    querySpheres: () => world.querySpheres(points, size, undefined, pairs),
    raycast: () => world.raycast(outside, direction, reach, hits),
    raycastAny: () => world.raycastAny(outside, direction, reach, flags),
    castBoxes: () => world.castBoxes(boxes, direction, reach, hits),
    nearest: () => world.nearest(points, eight, hits),
  };
}

function timeCall(job: string, call: Call): void {
  if (!isWanted(job)) return;
  const [entrant, forms] = Array.isArray(call) ? call : [() => call as Step, {}];
  const rough = measure({ job, ours: entrant, rivals: {} }, MILLISECONDS / 2).ms;
  const steps = rough > 1 ? undefined : Math.ceil(1 / Math.max(rough, 1e-4));
  const { ms, rivals, ours } = measure({ job, ours: entrant, rivals: forms, steps }, MILLISECONDS);
  const share = smoke ? 1 : shareInC(ours, Math.ceil(MILLISECONDS / ms));
  console.log(JSON.stringify({ job, ms, rivals, c_ms: share * ms }));
}

for (const [count, label] of smoke ? [sized(50)] : [sized(1), sized(1000), sized(300_000)]) {
  for (const sample of samples(count)) {
    const [edited, asked] = times(2, () => new World(sample.boxes, { dimensions: sample.dimensions }));
    const worldCalls = { ...editCalls(sample, edited), ...queryCalls(sample, asked) };
    const groups = { '': searchCalls(sample), 'World.': worldCalls };
    for (const [prefix, calls] of Object.entries(groups)) {
      for (const [name, call] of Object.entries(calls)) timeCall(`${prefix}${name}; ${label} ${sample.name}`, call);
    }
    edited.dispose();
    asked.dispose();
  }
}
