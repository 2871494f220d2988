export type Vector = readonly [number, number, number];

/** The point that lies a distance further in a direction. */
export function along([x, y, z]: Vector, direction: Vector, distance: number): Vector {
  return [x + distance * direction[0], y + distance * direction[1], z + distance * direction[2]];
}

const STEEPEST_PITCH = 0.7;

/** A right-handed camera that never rolls. At yaw 0 it looks along -z. */
export class Camera {
  constructor(
    public position: Vector,
    public yaw: number,
    public pitch: number,
  ) {}

  get right(): Vector {
    return [Math.cos(this.yaw), 0, Math.sin(this.yaw)];
  }

  get up(): Vector {
    const lean = Math.sin(this.pitch);
    return [-Math.sin(this.yaw) * lean, Math.cos(this.pitch), Math.cos(this.yaw) * lean];
  }

  get forward(): Vector {
    const level = Math.cos(this.pitch);
    return [Math.sin(this.yaw) * level, Math.sin(this.pitch), -Math.cos(this.yaw) * level];
  }

  /** Takes a point from camera space, where -z is ahead, to the world. */
  toWorld([x, y, z]: Vector): Vector {
    return along(along(along(this.position, this.right, x), this.up, y), this.forward, -z);
  }

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = Math.min(Math.max(this.pitch + pitch, -STEEPEST_PITCH), STEEPEST_PITCH);
  }

  /** Flies by an offset in camera space, but no further from the origin than reach on any axis. */
  fly(offset: Vector, reach: Vector): void {
    const wanted = this.toWorld(offset);
    const within = (axis: number) => Math.min(Math.max(wanted[axis], -reach[axis]), reach[axis]);
    this.position = [within(0), within(1), within(2)];
  }
}
