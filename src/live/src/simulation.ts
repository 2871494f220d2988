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
  milliseconds: number;
}

export class Simulation {
  readonly camera = new Camera([0, 0, 0], 0.9, 0);
  field: Field;
  finder: Finder;

  constructor(public method: Method, count: number) {
    this.field = new Field(count);
    this.finder = method.create(this.field);
  }

  choose(method: Method, count: number): void {
    if (count !== this.field.count) {
      this.field = new Field(count);
      this.camera.position = [0, 0, 0];
    }
    this.finder.dispose?.();
    this.finder = method.create(this.field);
    this.method = method;
  }

  advance(singleStep: boolean): void {
    this.field.goTo(this.field.frame + 1);
    if (singleStep || this.field.frame % FRAMES_PER_JITTER === 0) this.finder.jitter?.();
  }

  search(): Snapshot {
    const { field, camera, finder } = this;
    const start = performance.now();
    finder.find(camera);
    const milliseconds = performance.now() - start;
    return { field, camera, found: finder.found, missed: finder.missed(), details: finder.details(), milliseconds };
  }
}
