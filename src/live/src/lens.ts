/** Looks at the camera from behind and above. From the camera itself, the grid's planes would be seen edge on. */
import { Camera, along, type Vector } from './camera.js';

const CHASE = { distance: 250, yaw: -0.42, pitch: -0.56 };
const FOCAL_LENGTH = 1.2; // in units of the mean of the view's sides

export class Lens {
  /** Of the latest point given to project(): its place in pixels, its depth, and the pixels to a unit there. */
  x = 0;
  y = 0;
  depth = 0;
  scale = 0;
  private readonly eye: Vector;
  private readonly right: Vector;
  private readonly up: Vector;
  private readonly forward: Vector;

  constructor(camera: Camera, readonly width: number, readonly height: number) {
    const { right, up, forward } = new Camera(camera.position, camera.yaw + CHASE.yaw, camera.pitch / 2 + CHASE.pitch);
    this.eye = along(camera.position, forward, -CHASE.distance);
    this.right = right;
    this.up = up;
    this.forward = forward;
  }

  project(worldX: number, worldY: number, worldZ: number): void {
    const { eye, right, up, forward, width, height } = this;
    const x = worldX - eye[0];
    const y = worldY - eye[1];
    const z = worldZ - eye[2];
    this.depth = x * forward[0] + y * forward[1] + z * forward[2];
    this.scale = (FOCAL_LENGTH * (width + height)) / 2 / this.depth;
    this.x = width / 2 + this.scale * (x * right[0] + y * right[1] + z * right[2]);
    this.y = 0.54 * height - this.scale * (x * up[0] + y * up[1] + z * up[2]);
  }

  /** The outline through points that are all in front of the lens. */
  trace(points: readonly Vector[]): Path2D {
    const path = new Path2D();
    for (const point of points) {
      this.project(...point);
      path.lineTo(this.x, this.y);
    }
    path.closePath();
    return path;
  }
}
