/** The field, the camera and the chosen method, and the result of the latest search. */
import type { PairList } from 'broadphase';
import { Camera } from './camera.js';
import { Field } from './field.js';
import type { Details, Finder } from './finders.js';
import type { Method } from './methods.js';

/** A game would jitter on every frame. On a screen that is a flicker. */
const FRAMES_PER_JITTER = 40;

export interface Snapshot {
  field: Field;
  camera: Camera;
  found: PairList;
  missed: number[];
  details: Details;
}

export class Simulation {
  readonly camera = new Camera([0, 0, 0], 0.9, 0);
  field: Field;
  finder: Finder;
  snapshot: Snapshot;
  /** Of the searches since the mean was last taken. Browsers round their clocks, so one frame's time says little. */
  private timings: number[] = [];
  private meanMilliseconds = 0;

  constructor(public method: Method, count: number) {
    this.field = new Field(count);
    this.finder = this.startFinder();
    this.snapshot = this.search();
  }

  choose(method: Method, count: number): void {
    if (count !== this.field.count) {
      this.field = new Field(count);
      this.camera.position = [0, 0, 0];
    }
    this.finder.dispose?.();
    this.method = method;
    this.finder = this.startFinder();
    this.timings = [];
    this.snapshot = this.search();
  }

  advance(singleStep: boolean): void {
    this.field.goTo(this.field.frame + 1);
    if (singleStep || this.field.frame % FRAMES_PER_JITTER === 0) this.finder.jitter?.();
    this.snapshot = this.search();
  }

  /** Only the grid's result depends on the camera. To the other methods a second search would be a frame at rest. */
  followCamera(): void {
    if (this.snapshot.details.kind === 'grid') this.snapshot = this.search();
  }

  takeMeanMilliseconds(): number {
    const timings = this.timings.splice(0);
    if (timings.length > 0) this.meanMilliseconds = timings.reduce((sum, time) => sum + time) / timings.length;
    return this.meanMilliseconds;
  }

  /** A method joins a frame early, since its axis, its events and its time all follow from the frame before. */
  private startFinder(): Finder {
    const { field } = this;
    field.goTo(field.frame - 1);
    const finder = this.method.create(field);
    finder.find(this.camera);
    field.goTo(field.frame + 1);
    return finder;
  }

  private search(): Snapshot {
    const { field, camera, finder } = this;
    const start = performance.now();
    finder.find(camera);
    this.timings.push(performance.now() - start);
    return { field, camera, found: finder.found, missed: finder.missed(), details: finder.details() };
  }
}
