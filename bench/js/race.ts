/** Runs a job and its rivals in turn, checks that they agree, and prints their best times. */
import assert from 'node:assert/strict';

export const smoke = process.argv.includes('--smoke');
const only = process.argv.find((word) => word.startsWith('--only='))?.slice('--only='.length) ?? '';

/** One repeat of the work. It returns a checksum, or pairs in any order as i, j, i, j, … */
export type Step = () => number | ArrayLike<number>;

/** Sets up its own copy of the scene, which is not timed. */
export type Entrant = () => Step;

export interface Job {
  job: string;
  ours: Entrant;
  /** Each in all the forms that may be its quickest. */
  rivals: Record<string, Entrant[]>;
  /** How many steps are timed together. */
  steps?: number;
  /** By how much checksums may differ. */
  slack?: number;
  twoSets?: boolean;
  headline?: boolean;
}

export function isWanted(job: string): boolean {
  return job.includes(only);
}

function canonical(pairs: ArrayLike<number>, twoSets: boolean): Float64Array {
  return Float64Array.from({ length: pairs.length / 2 }, (_, k) => {
    const [i, j] = [pairs[2 * k], pairs[2 * k + 1]];
    return twoSets || i < j ? i * 2 ** 26 + j : j * 2 ** 26 + i;
  }).sort();
}

function checkAgreement({ job, slack = 0, twoSets = false }: Job, ours: Step, rivals: { name: string; step: Step }[]) {
  const expected = ours();
  for (const { name, step } of rivals) {
    const found = step();
    if (typeof found === 'number' || typeof expected === 'number') {
      assert(Math.abs(Number(found) - Number(expected)) <= slack, `${name} disagrees: ${job}`);
    } else {
      assert.deepEqual(canonical(found, twoSets), canonical(expected, twoSets), `${name} disagrees: ${job}`);
    }
  }
}

function time(step: Step, steps: number): number {
  const start = performance.now();
  for (let i = 0; i < steps; i++) step();
  return (performance.now() - start) / steps;
}

/** Every entrant takes the same number of steps, so their scenes stay alike, and the last step is checked too. */
export function measure(job: Job, milliseconds: number) {
  const ours = job.ours();
  const entrants = Object.entries(job.rivals).flatMap(([name, forms]) => forms.map((form) => ({ name, step: form() })));
  checkAgreement(job, ours, entrants);
  const steps = smoke ? 1 : job.steps ?? 1;
  let ms = Infinity;
  const rivals = Object.fromEntries(Object.keys(job.rivals).map((name) => [name, Infinity]));
  const end = performance.now() + milliseconds;
  for (let round = 0; smoke ? round < 1 : round < 3 || performance.now() < end; round++) {
    ms = Math.min(ms, time(ours, steps));
    for (const { name, step } of entrants) rivals[name] = Math.min(rivals[name], time(step, steps));
  }
  if (job.steps !== undefined) checkAgreement(job, ours, entrants);
  return { ms, rivals, ours };
}

export function race(job: Job): void {
  if (!isWanted(job.job)) return;
  const { ms, rivals } = measure(job, 800);
  console.log(JSON.stringify({ job: job.job, ms, rivals, headline: job.headline }));
}

/** A size for the benchmark, and a small one for --smoke. */
export function sized(count: number): [count: number, label: string] {
  const size = smoke ? Math.min(count, 1000) : count;
  return [size, size.toLocaleString('en')];
}
