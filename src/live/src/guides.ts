/** Draws the camera, the grid's planes and the sweep's axis over the field. */
import { along, type Camera, type Vector } from './camera.js';
import type { Field } from './field.js';
import { AXES } from './finders.js';
import { boundaryLabel } from './format.js';
import type { Lens } from './lens.js';
import { PALETTE, Paint } from './paint.js';

/** How much of each endless plane is drawn, to either side. */
const PLANE_REACH: Vector = [80, 28, 80];
const UNIT_VECTORS: readonly Vector[] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const HALO = '#070b16';

/** The corners of the plane across an axis, at an offset on that axis. */
function planeCorners(axis: number, offset: number): Vector[] {
  const center = along([0, 0, 0], UNIT_VECTORS[axis], offset);
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  return [[1, 1], [1, -1], [-1, -1], [-1, 1]].map(([uSign, vSign]) =>
    along(along(center, UNIT_VECTORS[u], uSign * PLANE_REACH[u]), UNIT_VECTORS[v], vSign * PLANE_REACH[v]));
}

export class Guides {
  constructor(private readonly context: CanvasRenderingContext2D, private readonly lens: Lens) {}

  /** A pyramid that opens the way the camera looks. */
  drawCamera(camera: Camera): void {
    const front = [[1, 1], [1, -1], [-1, -1], [-1, 1]].map(([x, y]) => camera.toWorld([7 * x, 4.5 * y, -15]));
    front.forEach((corner, i) => {
      this.drawPolygon([camera.position, corner, front[(i + 1) % 4]], '#ffffff', '#070b1680');
    });
    this.drawLabel('camera', camera.toWorld([0, -6, 6]), '#ffffff');
  }

  drawBoundaries(camera: Camera, boundaries: Float64Array): void {
    boundaries.forEach((offset, axis) => {
      const corners = planeCorners(axis, offset).map((corner) => camera.toWorld(corner));
      const crossing = (sign: number) => camera.toWorld(along(
        [boundaries[0], boundaries[1], boundaries[2]], UNIT_VECTORS[axis], sign * PLANE_REACH[axis] - offset));
      this.drawPolygon(corners, '#dbe6ff70', axis === 1 ? '#dbe6ff0a' : '#dbe6ff1c');
      this.drawPolygon([crossing(-1), crossing(1)], '#ffffffd0', '#ffffff'); // where the other two planes meet
      this.drawLabel(boundaryLabel(axis, offset), corners[[0, 2, 3][axis]], '#dbe6ff');
    });
  }

  /** The direction of the sweep, and the slab that one body takes up along it. */
  drawSweep({ centers, radii }: Field, focus: number, axis: number): void {
    const colour = PALETTE[Paint.candidate];
    const center: Vector = [centers[3 * focus], centers[3 * focus + 1], centers[3 * focus + 2]];
    const middle: Vector = axis === 1 ? center : [center[0], 0, center[2]];
    for (const offset of [-radii[focus], radii[focus]]) {
      const corners = planeCorners(axis, offset).map((corner) => along(middle, corner, 1));
      this.drawPolygon(corners, `${colour}b0`, `${colour}16`);
    }
    const onAxis = (share: number) => along(center, UNIT_VECTORS[axis], share * (axis === 1 ? 50 : 70));
    const barb = (side: number) => along(onAxis(0.88), UNIT_VECTORS[axis === 0 ? 2 : 0], 3 * side);
    this.drawPolygon([onAxis(-1), onAxis(1)], '#ffffff', '#ffffff');
    this.drawPolygon([onAxis(1), barb(1), barb(-1)], '#ffffff', '#ffffff');
    this.drawLabel(`sweep along ${AXES[axis]}`, along(onAxis(1), UNIT_VECTORS[1], 7), '#ffffff');
  }

  private drawPolygon(corners: readonly Vector[], stroke: string, fill: string): void {
    const path = this.lens.trace(corners);
    Object.assign(this.context, { fillStyle: fill, strokeStyle: stroke, lineWidth: 1.5, lineJoin: 'round' });
    this.context.fill(path);
    this.context.stroke(path);
  }

  private drawLabel(text: string, at: Vector, colour: string): void {
    const { context, lens } = this;
    lens.project(...at);
    Object.assign(context, { font: '600 13px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
    const width = context.measureText(text).width + 12;
    const x = Math.min(Math.max(lens.x, width / 2), lens.width - width / 2);
    context.fillStyle = `${HALO}d0`;
    context.fillRect(x - width / 2, lens.y - 10, width, 20);
    context.fillStyle = colour;
    context.fillText(text, x, lens.y);
  }
}
