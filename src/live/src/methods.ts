/** The choices that the page offers. */
import { pairsAmong } from './candidates.js';
import type { Field } from './field.js';
import {
  AXES, AutomaticFinder, BruteFinder, GridFinder, JITTER, SweepFinder, WorldFinder, type Finder,
} from './finders.js';

export const SIZES = [100, 300, 1_000, 3_000, 10_000, 30_000, 100_000];

export interface Method {
  name: string;
  explanation: string;
  create(field: Field): Finder;
  /** Why it cannot run on a field of so many objects, if it cannot. */
  objection?(count: number): string | undefined;
}

/** Each is about a twentieth of a second: brute force runs in JavaScript, and a sweep in vectors. */
const MOST_BRUTE_TESTS = 2e7;
const MOST_SWEEP_TESTS = 1e8;
const SHARE_OVERLAPPING_ON_Y = 0.17;

function tooSlow(tests: number, limit: number): string | undefined {
  if (tests <= limit) return undefined;
  const amount = tests.toLocaleString('en', { notation: 'compact', compactDisplay: 'long' });
  return `${amount} tests a frame would freeze the tab`;
}

function fixedSweep(axis: (typeof AXES)[number]): Method {
  const thin = axis === 'y';
  return {
    name: `Sweep ${axis}`,
    explanation: `Sorts the boxes along ${axis} and tests only those that overlap on it. The blue slab holds the `
      + `candidates of the white asteroid.${thin ? ' The belt is thin on y, so this is the worst choice.' : ''}`,
    create: (field) => new SweepFinder(field, axis),
    objection: (count) => (thin ? tooSlow(SHARE_OVERLAPPING_ON_Y * pairsAmong(count), MOST_SWEEP_TESTS) : undefined),
  };
}

export const AUTOMATIC: Method = {
  name: 'Automatic',
  explanation: 'The two methods together, and the library’s default: it cuts space into cells and sweeps each along '
    + 'its own best axis. Candidates never leave its vector registers, so they are not counted.',
  create: (field) => new AutomaticFinder(field),
};

export const GRID_BY_CENTER: Method = {
  name: 'Grid by centre',
  explanation: 'Each box goes into the sector of its centre only, so a pair is missed while a plane runs through it. '
    + `The planes jitter by ±${JITTER} to catch it on another frame; here they are slowed for the eye.`,
  create: (field) => new GridFinder(field, true),
};

export const METHODS: readonly Method[] = [
  ...AXES.map(fixedSweep),
  {
    name: 'Variance axis',
    explanation: 'Sweeps along the axis on which the centres varied most in the frame before. The belt stretches '
      + 'slowly: watch the blue slab, the candidates of the white asteroid, turn as x and z trade places.',
    create: (field) => new SweepFinder(field, 'variance'),
  },
  {
    name: 'Grid',
    explanation: 'Three jittering planes near the camera cut space into eight sectors, and only boxes of one sector '
      + 'are candidates. A box that crosses a plane, shown in white, is on both sides, so no pair is missed.',
    create: (field) => new GridFinder(field, false),
  },
  GRID_BY_CENTER,
  {
    name: 'Brute force',
    explanation: 'Tests every box against every other, in plain JavaScript. All the blue asteroids are candidates of '
      + 'the white one. Ten times the objects take a hundred times as long.',
    create: (field) => new BruteFinder(field),
    objection: (count) => tooSlow(pairsAmong(count), MOST_BRUTE_TESTS),
  },
  AUTOMATIC,
  {
    name: 'World',
    explanation: 'Keeps the boxes between frames, and reports the pairs that began and ended. Boxes at rest would '
      + 'cost nothing; here all of them move. As in the automatic search, candidates are not counted.',
    create: (field) => new WorldFinder(field),
  },
];
