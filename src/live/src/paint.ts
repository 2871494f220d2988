/** Gives each body the colour that tells what the method made of it. */
import type { Field } from './field.js';
import type { Snapshot } from './simulation.js';

/** Indices into the palette. The first eight entries are the sectors: a hue for each quarter, darker below. */
export const Paint = { plain: 8, candidate: 9, special: 10, hit: 11, missed: 12, begun: 13 } as const;
export const PALETTE = [
  '#7fa8f0', '#3f62b0', '#62d0c0', '#2a857c', '#b79af0', '#6f52b0', '#9ccf7a', '#55853f',
  '#76819f', '#4fa3ff', '#ffffff', '#ffb62e', '#ff3d6e', '#4dffa0',
];

/** How near to a point beside the camera the asteroid whose candidates are shown must stay. */
const FOCUS_RANGE = 32;
const FOCUS_RADIUS = 3.2;
/** A pair begins in one frame, which is too short to see. */
const FRAMES_OF_GLOW = 20;

export class Painter {
  paints = new Uint8Array(0);
  /** The body whose candidates are shown. */
  focus = 0;
  private field?: Field;
  private glowsUntil = new Uint32Array(0);

  paint(snapshot: Snapshot): void {
    const { field, found, missed, details } = snapshot;
    if (field !== this.field) this.adopt(field);
    const { paints } = this;
    paints.fill(details.kind === 'brute' ? Paint.candidate : Paint.plain);
    this.keepFocusNear(snapshot);
    if (details.kind === 'sweep') this.paintCandidates(field, details.axis);
    if (details.kind === 'grid') this.paintSectors(details.sectors);
    for (const id of found.pairs.subarray(0, 2 * found.count)) paints[id] = Paint.hit;
    for (const id of missed) paints[id] = Paint.missed;
    if (details.kind === 'world') this.paintBegun(field, details.begun.pairs.subarray(0, 2 * details.begun.count));
    if (details.kind === 'sweep' || details.kind === 'brute') paints[this.focus] = Paint.special;
  }

  private adopt(field: Field): void {
    this.field = field;
    this.paints = new Uint8Array(field.count);
    this.glowsUntil = new Uint32Array(field.count);
    this.focus = 0;
  }

  private keepFocusNear({ field: { centers, radii }, camera }: Snapshot): void {
    const [x, y, z] = camera.toWorld([FOCUS_RANGE, 0, 0]); // to one side, so that the camera does not hide it
    const squaredDistance = (id: number) => radii[id] < FOCUS_RADIUS
      ? Infinity
      : (centers[3 * id] - x) ** 2 + (centers[3 * id + 1] - y) ** 2 + (centers[3 * id + 2] - z) ** 2;
    if (squaredDistance(this.focus) <= FOCUS_RANGE ** 2) return;
    for (let id = 0; id < radii.length; id++) if (squaredDistance(id) < squaredDistance(this.focus)) this.focus = id;
  }

  private paintCandidates({ boxes, count }: Field, axis: number): void {
    const low = boxes[6 * this.focus + axis];
    const high = boxes[6 * this.focus + 3 + axis];
    for (let id = 0; id < count; id++) {
      if (boxes[6 * id + axis] <= high && low <= boxes[6 * id + 3 + axis]) this.paints[id] = Paint.candidate;
    }
  }

  private paintSectors(sectors: Uint8Array): void {
    sectors.forEach((bits, id) => {
      const inSeveral = (bits & (bits - 1)) !== 0;
      this.paints[id] = inSeveral ? Paint.special : 31 - Math.clz32(bits);
    });
  }

  private paintBegun({ frame }: Field, begun: Uint32Array): void {
    for (const id of begun) this.glowsUntil[id] = frame + FRAMES_OF_GLOW;
    this.glowsUntil.forEach((until, id) => {
      if (frame < until) this.paints[id] = Paint.begun;
    });
  }
}
