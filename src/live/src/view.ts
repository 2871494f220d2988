/** Draws the part of the field that is near the camera. */
import { contextOf } from './dom.js';
import { SHIP, type Field } from './field.js';
import { Guides } from './guides.js';
import { Lens } from './lens.js';
import { PALETTE, Paint, type Painter } from './paint.js';
import type { Snapshot } from './simulation.js';
import { ROCK_SHAPES, SPRITE_SIZE, drawSprites } from './sprites.js';

/** Bodies fade in over the first two depths and out over the last two, which bounds the work at any size. */
const FOG = { nearest: 90, clear: 170, hazy: 250, furthest: 620 };
const MOST_PIXEL_RATIO = 2;

interface Sprite { id: number; x: number; y: number; depth: number; radius: number }

function opacityAt(depth: number): number {
  const fadeIn = (depth - FOG.nearest) / (FOG.clear - FOG.nearest);
  const fadeOut = (FOG.furthest - depth) / (FOG.furthest - FOG.hazy);
  return Math.min(fadeIn, fadeOut ** 2, 1);
}

function visibleBodies({ centers, radii, count }: Field, lens: Lens): Sprite[] {
  const sprites = [];
  for (let id = 0; id < count; id++) {
    lens.project(centers[3 * id], centers[3 * id + 1], centers[3 * id + 2]);
    const { x, y, depth } = lens;
    if (depth <= FOG.nearest || depth >= FOG.furthest) continue;
    const radius = radii[id] * lens.scale;
    if (x > -radius && x < lens.width + radius && y > -radius && y < lens.height + radius) {
      sprites.push({ id, x, y, depth, radius });
    }
  }
  return sprites.sort((a, b) => b.depth - a.depth);
}

export class View {
  private readonly context;
  private readonly sheet = drawSprites();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
  }

  draw({ field, camera, details, found, missed }: Snapshot, { paints, focus }: Painter): void {
    const lens = new Lens(camera, this.canvas.clientWidth, this.canvas.clientHeight);
    this.clear(lens);
    this.drawBodies(field, lens, paints);
    this.drawLinks(field, lens, found.pairs.subarray(0, 2 * found.count), Paint.hit);
    this.drawLinks(field, lens, missed, Paint.missed);
    this.context.globalAlpha = 1;
    const guides = new Guides(this.context, lens);
    if (details.kind === 'grid') guides.drawBoundaries(camera, details.boundaries);
    if (details.kind === 'sweep') guides.drawSweep(field, focus, details.axis);
    guides.drawCamera(camera);
  }

  private clear({ width, height }: Lens): void {
    const { canvas, context } = this;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const pixels = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
  }

  private drawBodies(field: Field, lens: Lens, paints: Uint8Array): void {
    for (const { id, x, y, depth, radius } of visibleBodies(field, lens)) {
      const shape = field.filters.category[id] === SHIP ? ROCK_SHAPES : id % ROCK_SHAPES;
      this.context.globalAlpha = opacityAt(depth);
      this.context.drawImage(this.sheet, shape * SPRITE_SIZE, paints[id] * SPRITE_SIZE, SPRITE_SIZE, SPRITE_SIZE,
        x - radius, y - radius, 2 * radius, 2 * radius);
    }
  }

  /** A ring around each pair, since bodies that overlap on the screen may be far apart in depth. */
  private drawLinks({ centers, radii }: Field, lens: Lens, pairs: ArrayLike<number>, paint: number): void {
    const { context } = this;
    Object.assign(context, { strokeStyle: PALETTE[paint], lineWidth: paint === Paint.missed ? 2 : 1 });
    context.setLineDash(paint === Paint.missed ? [5, 3] : []); // so that colour is not the only sign
    for (let at = 0; at < pairs.length; at += 2) {
      const a = pairs[at];
      const b = pairs[at + 1];
      const middle = (axis: number) => (centers[3 * a + axis] + centers[3 * b + axis]) / 2;
      lens.project(middle(0), middle(1), middle(2));
      if (lens.depth <= FOG.nearest || lens.depth >= FOG.furthest || Math.abs(lens.x) > 2 * lens.width) continue;
      context.globalAlpha = opacityAt(lens.depth);
      context.beginPath();
      context.arc(lens.x, lens.y, 1.1 * (radii[a] + radii[b]) * lens.scale, 0, 2 * Math.PI);
      context.stroke();
    }
    context.setLineDash([]);
  }
}
