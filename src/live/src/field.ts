/** A belt of drifting asteroids, with ships that fire projectiles. The belt lies in the x-z plane. */
import { NO_GROUP } from 'broadphase';

export const ASTEROID = 1;
export const SHIP = 2;
export const PROJECTILE = 4;

const AREA_PER_BODY = 130;
const THICKNESS = 50;
const BODIES_PER_SHIP = 80;
const PROJECTILES_PER_SHIP = 5; // they follow their ship in the arrays
const FRAMES_BETWEEN_SHOTS = 16;
const DRIFT = 0.08;
const SHIP_SPEED = 0.2;
const PROJECTILE_SPEEDUP = 3.5;
/** The belt breathes between wide and deep, so that the axis of greatest variance changes. */
const BREATH = { stretch: 0.15, radiansPerFrame: 0.003, phase: 0.6 };

/** A linear congruential generator, so that every visit shows the same field. */
function seededRandom(): (low: number, high: number) => number {
  let state = 1;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

/** Fields of any count have the same density. */
export class Field {
  /** The belt's mean size on each axis. */
  readonly size: readonly number[];
  readonly radii: Float32Array;
  readonly centers: Float32Array;
  readonly boxes: Float32Array;
  readonly filters: { category: Uint8Array; mask: Uint8Array; group: Int32Array };
  frame = 0;
  private readonly starts: Float32Array;
  private readonly velocities: Float32Array;

  constructor(readonly count: number) {
    const side = Math.sqrt(AREA_PER_BODY * count);
    this.size = [side, THICKNESS, side];
    this.radii = new Float32Array(count);
    this.centers = new Float32Array(3 * count);
    this.boxes = new Float32Array(6 * count);
    this.starts = new Float32Array(3 * count);
    this.velocities = new Float32Array(3 * count);
    this.filters = {
      category: new Uint8Array(count).fill(ASTEROID),
      mask: new Uint8Array(count).fill(ASTEROID | SHIP | PROJECTILE),
      group: new Int32Array(count).fill(NO_GROUP),
    };
    const random = seededRandom();
    for (let id = 0; id < count; id++) {
      this.starts.set(this.size.map((length) => random(-0.5, 0.5) * length), 3 * id);
      const rank = id % BODIES_PER_SHIP;
      if (rank === 0) this.makeShip(id, random(0, 2 * Math.PI));
      else if (rank <= PROJECTILES_PER_SHIP) this.makeProjectile(id, id - rank);
      else this.makeAsteroid(id, random);
    }
    this.goTo(0);
  }

  /** The longest that the belt's sides get. */
  get greatestSide(): number {
    return this.size[0] * (1 + BREATH.stretch);
  }

  goTo(frame: number): void {
    this.frame = frame;
    const stretch = BREATH.stretch * Math.cos(BREATH.phase + BREATH.radiansPerFrame * frame);
    const scales = [1 + stretch, 1, 1 - stretch];
    for (let id = 0; id < this.count; id++) {
      const time = frame + this.framesAhead(id);
      for (let axis = 0; axis < 3; axis++) {
        const travelled = this.starts[3 * id + axis] + this.velocities[3 * id + axis] * time;
        const laps = Math.floor(travelled / this.size[axis] + 0.5); // what leaves on one side returns on the other
        const center = (travelled - laps * this.size[axis]) * scales[axis];
        this.centers[3 * id + axis] = center;
        this.boxes[6 * id + axis] = center - this.radii[id];
        this.boxes[6 * id + 3 + axis] = center + this.radii[id];
      }
    }
  }

  /** A projectile flies ahead of its ship, and is fired again when it is spent. */
  private framesAhead(id: number): number {
    if (this.filters.category[id] !== PROJECTILE) return 0;
    const age = (this.frame + id * FRAMES_BETWEEN_SHOTS) % (PROJECTILES_PER_SHIP * FRAMES_BETWEEN_SHOTS);
    return age * (PROJECTILE_SPEEDUP - 1);
  }

  private makeShip(id: number, heading: number): void {
    this.velocities.set([SHIP_SPEED * Math.cos(heading), 0, SHIP_SPEED * Math.sin(heading)], 3 * id);
    this.radii[id] = 3;
    this.filters.category[id] = SHIP;
    this.filters.group[id] = id; // shared with its projectiles, so that it cannot shoot itself
  }

  private makeProjectile(id: number, ship: number): void {
    this.starts.copyWithin(3 * id, 3 * ship, 3 * ship + 3);
    this.velocities.copyWithin(3 * id, 3 * ship, 3 * ship + 3);
    this.radii[id] = 0.5;
    this.filters.category[id] = PROJECTILE;
    this.filters.mask[id] = ASTEROID | SHIP;
    this.filters.group[id] = ship;
  }

  private makeAsteroid(id: number, random: (low: number, high: number) => number): void {
    this.velocities.set([random(-DRIFT, DRIFT), 0, random(-DRIFT, DRIFT)], 3 * id);
    this.radii[id] = 1.2 + 4 * random(0, 1) ** 3;
  }
}
