/** Runs each job and its rivals in turn, checks that they agree, and prints their best times. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { neighbors, overlaps } from 'broadphase';
import { neighborsWithFlatbush, withBoxIntersect, withFlatbush, type Run } from './rivals.js';
import { even, points, towns } from './scenes.js';

const smoke = process.argv.includes('--smoke');
const LEAST_ROUNDS = smoke ? 1 : 3;
const MILLISECONDS_PER_JOB = smoke ? 0 : 2000;
const LARGE = smoke ? 2000 : 100_000;

interface Job {
  job: string;
  ours: Run;
  rivals: Record<string, Run[]>;
  twoSets?: boolean;
  headline?: boolean;
}

function canonical(pairs: ArrayLike<number>, twoSets: boolean): Float64Array {
  return Float64Array.from({ length: pairs.length / 2 }, (_, k) => {
    const [i, j] = [pairs[2 * k], pairs[2 * k + 1]];
    return twoSets || i < j ? i * 2 ** 26 + j : j * 2 ** 26 + i;
  }).sort();
}

function time(run: Run): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

function race({ job, ours, rivals, twoSets = false, headline }: Job): void {
  const expected = canonical(ours(), twoSets);
  const entrants = Object.entries(rivals).flatMap(([name, runs]) => runs.map((run) => ({ name, run })));
  for (const { name, run } of entrants) {
    assert.deepEqual(canonical(run(), twoSets), expected, `${name} disagrees: ${job}`);
  }

  let ms = Infinity;
  const best = Object.fromEntries(Object.keys(rivals).map((name) => [name, Infinity]));
  const end = performance.now() + MILLISECONDS_PER_JOB;
  for (let round = 0; round < LEAST_ROUNDS || performance.now() < end; round++) {
    ms = Math.min(ms, time(ours));
    for (const { name, run } of entrants) best[name] = Math.min(best[name], time(run));
  }
  console.log(JSON.stringify({ job, ms, rivals: best, headline }));
}

function rectangles(job: string, boxes: Float64Array, other?: Float64Array): Job {
  return {
    job,
    ours: () => overlaps(boxes, { dimensions: 2, other }),
    rivals: { 'flatbush': withFlatbush(boxes, other), 'box-intersect': withBoxIntersect(2, boxes, other) },
    twoSets: other !== undefined,
  };
}

function versionOf(name: string): string {
  const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')) as { version: string };
  return `${name} ${version}`;
}

const large = LARGE.toLocaleString('en');
const [cubes, sites] = [even(LARGE, 3), points(LARGE)];
console.log(JSON.stringify({
  peers: `${versionOf('flatbush')} and ${versionOf('box-intersect')}, on Node.js ${process.versions.node}`,
}));
race({ ...rectangles(`Overlaps, ${large} rectangles`, even(LARGE, 2)), headline: true });
race(rectangles('Overlaps, 1,000 rectangles', even(1000, 2)));
race(rectangles(`Overlaps, ${large} rectangles of mixed sizes in clusters`, towns(LARGE)));
race(rectangles(`Overlaps between two sets of ${large} rectangles`, even(LARGE, 2), even(LARGE, 2)));
race({
  job: `Overlaps, ${large} boxes in 3D`,
  ours: () => overlaps(cubes),
  rivals: { 'box-intersect': withBoxIntersect(3, cubes) },
});
race({
  job: `Pairs within a cutoff, ${large} points in 2D`,
  ours: () => neighbors(sites, { cutoff: 1.5, dimensions: 2 }).pairs,
  rivals: { flatbush: neighborsWithFlatbush(sites, 1.5) },
});
