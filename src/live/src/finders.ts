/** Each way to find the pairs of a field, and what it can tell about its work. */
import { NO_GROUP, OctGrid, PairList, Sweep, World, overlaps, type Axis } from 'broadphase';
import { along, type Camera } from './camera.js';
import { gridCandidates, pairsAmong, sweepCandidates } from './candidates.js';
import type { Field } from './field.js';

export const AXES = ['x', 'y', 'z'] as const;
export const JITTER = 10;

export interface SweepDetails { kind: 'sweep'; axis: number; variances: Float64Array; ofLastFrame: boolean }
export interface GridDetails { kind: 'grid'; boundaries: Float64Array; counts: Uint32Array; sectors: Uint8Array }
export interface WorldDetails { kind: 'world'; begun: PairList; ended: PairList }
export type Details = SweepDetails | GridDetails | WorldDetails | { kind: 'brute' | 'automatic' };

export abstract class Finder {
  readonly found = new PairList();
  protected readonly options;

  constructor(protected readonly field: Field) {
    this.options = { filters: field.filters, dimensions: 3 } as const;
  }

  /** Fills `found`. This is all that is timed. */
  abstract find(camera: Camera): void;

  abstract details(): Details;

  /** Undefined where the library keeps its candidates to itself. */
  candidates(): number | undefined {
    return undefined;
  }

  /** The overlapping pairs that `found` lacks. */
  missed(): number[] {
    return [];
  }

  /** Moves the boundaries, if there are any. */
  jitter?(): void;

  /** Frees the library's object, if there is one. */
  dispose?(): void;
}

export class BruteFinder extends Finder {
  find(): void {
    const { boxes, count } = this.field;
    const pairs: number[] = [];
    for (let a = 0; a < count; a++) {
      const [x0, y0, z0, x1, y1, z1] = boxes.subarray(6 * a, 6 * a + 6);
      for (let b = a + 1, at = 6 * b; b < count; b++, at += 6) {
        // One branch for x, and it is rarely taken. Two would each be a coin toss.
        if (!(Number(boxes[at] <= x1) & Number(x0 <= boxes[at + 3]))) continue;
        const overlap = boxes[at + 1] <= y1 && y0 <= boxes[at + 4] && boxes[at + 2] <= z1 && z0 <= boxes[at + 5];
        if (overlap && this.mayPair(a, b)) pairs.push(a, b);
      }
    }
    Object.assign(this.found, { pairs: Uint32Array.from(pairs), count: pairs.length / 2 });
  }

  details(): Details {
    return { kind: 'brute' };
  }

  override candidates(): number {
    return pairsAmong(this.field.count);
  }

  private mayPair(a: number, b: number): boolean {
    const { category, mask, group } = this.field.filters;
    const together = group[a] !== NO_GROUP && group[a] === group[b];
    return !together && (category[a] & mask[b]) !== 0 && (category[b] & mask[a]) !== 0;
  }
}

export class AutomaticFinder extends Finder {
  find(): void {
    overlaps(this.field.boxes, this.options, this.found);
  }

  details(): Details {
    return { kind: 'automatic' };
  }
}

function varianceOfCenters({ centers, count }: Field, axis: number): number {
  let sum = 0;
  let squares = 0;
  for (let at = axis; at < centers.length; at += 3) {
    sum += centers[at];
    squares += centers[at] ** 2;
  }
  return squares / count - (sum / count) ** 2;
}

export class SweepFinder extends Finder {
  private readonly sweep;
  private swept = 0;
  /** What the library chose the latest search's axis from. */
  private chosenFrom: Float64Array = new Float64Array(AXES.length);

  constructor(field: Field, private readonly mode: Axis) {
    super(field);
    this.sweep = new Sweep({ axis: mode });
  }

  find(): void {
    this.swept = AXES.findIndex((axis) => axis === this.sweep.nextAxis);
    this.chosenFrom = this.sweep.variances();
    this.sweep.find(this.field.boxes, this.options, this.found);
  }

  details(): Details {
    const ofLastFrame = this.mode === 'variance';
    const variances = ofLastFrame
      ? this.chosenFrom
      : Float64Array.from(AXES, (_, axis) => varianceOfCenters(this.field, axis)); // a fixed sweep measures none
    return { kind: 'sweep', axis: this.swept, variances, ofLastFrame };
  }

  override candidates(): number {
    return sweepCandidates(this.field.boxes, this.swept);
  }

  override dispose(): void {
    this.sweep.dispose();
  }
}

export class GridFinder extends Finder {
  private readonly grid;
  private readonly sectors = new Uint8Array(this.field.count);
  private readonly exact = new PairList();

  constructor(field: Field, private readonly byCenter: boolean) {
    super(field);
    this.grid = new OctGrid({ jitter: JITTER, byCenter });
    this.grid.reset();
  }

  find(camera: Camera): void {
    this.grid.lookAt(camera.position, along(camera.position, camera.forward, 100), camera.up);
    this.grid.find(this.field.boxes, this.options, this.found);
  }

  details(): Details {
    const { grid } = this;
    const sectors = grid.boxSectors(this.sectors);
    return { kind: 'grid', boundaries: grid.boundaries(), counts: grid.counts(), sectors };
  }

  override candidates(): number {
    return gridCandidates(this.grid.boxSectors(this.sectors));
  }

  /** Both lists are sorted, and what was found is a part of the exact one. */
  override missed(): number[] {
    if (!this.byCenter) return [];
    const { pairs, count } = overlaps(this.field.boxes, this.options, this.exact);
    const found = this.found.pairs.subarray(0, 2 * this.found.count);
    const missed = [];
    for (let at = 0, next = 0; at < 2 * count; at += 2) {
      if (pairs[at] === found[next] && pairs[at + 1] === found[next + 1]) next += 2;
      else missed.push(pairs[at], pairs[at + 1]);
    }
    return missed;
  }

  override jitter(): void {
    this.grid.reset();
  }

  override dispose(): void {
    this.grid.dispose();
  }
}

export class WorldFinder extends Finder {
  private readonly world = new World(this.field.boxes, this.options);
  private readonly ids = this.world.ids();
  private readonly events = { begun: new PairList(), ended: new PairList() };

  find(): void {
    this.world.move(this.ids, this.field.boxes);
    this.world.update(this.events);
    this.world.pairs(this.found);
  }

  details(): Details {
    return { kind: 'world', ...this.events };
  }

  override dispose(): void {
    this.world.dispose();
  }
}
