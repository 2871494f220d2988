/** Draws the whole field from above, a dot for each body. */
import { contextOf } from './dom.js';
import { PALETTE, Paint } from './paint.js';
import type { Snapshot } from './simulation.js';

const MARGIN = 1.06;

/** Plain bodies are faint, so that a stripe of candidates shows among a hundred thousand. */
function channelsOf(colour: string, paint: number): number[] {
  return [...[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)), paint === Paint.plain ? 110 : 255];
}

const PIXELS = new Uint32Array(Uint8Array.from(PALETTE.flatMap(channelsOf)).buffer);

export class FieldMap {
  private readonly context;
  private readonly image;

  constructor(canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
    this.image = this.context.createImageData(canvas.width, canvas.height);
  }

  draw({ field, camera }: Snapshot, paints: Uint8Array): void {
    const side = this.image.width;
    const toPixel = (coordinate: number) => Math.floor(side * (0.5 + coordinate / (MARGIN * field.greatestSide)));
    const dot = Math.ceil((0.4 * side) / Math.sqrt(field.count) / 2);
    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    for (let id = 0; id < field.count; id++) {
      const corner = toPixel(field.centers[3 * id + 2]) * side + toPixel(field.centers[3 * id]);
      if (paints[id] === Paint.plain && pixels[corner] !== 0) continue;
      for (let row = 0; row < dot; row++) {
        for (let column = 0; column < dot; column++) pixels[corner + row * side + column] = PIXELS[paints[id]];
      }
    }
    this.context.putImageData(this.image, 0, 0);
    this.drawCamera(toPixel(camera.position[0]), toPixel(camera.position[2]), camera.yaw);
  }

  private drawCamera(x: number, y: number, yaw: number): void {
    const { context } = this;
    const arrow = new Path2D('M0 -13 L9 10 L0 5 L-9 10 Z');
    context.setTransform(Math.cos(yaw), Math.sin(yaw), -Math.sin(yaw), Math.cos(yaw), x, y);
    Object.assign(context, { fillStyle: '#ffffff', strokeStyle: '#070b16', lineWidth: 6, lineJoin: 'round' });
    context.stroke(arrow);
    context.fill(arrow);
  }
}
