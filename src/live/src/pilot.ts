/** Flies the camera by keyboard, mouse and touch. */
import type { Camera, Vector } from './camera.js';

const UNITS_PER_SECOND = 90;
const RADIANS_PER_SECOND = 1.2;
const RADIANS_PER_PIXEL = 0.004;

/** By position on the keyboard, so that the cluster is the same in every layout. */
const FLYING_KEYS = new Map([
  ['KeyW', 'forward'], ['KeyS', 'back'], ['KeyA', 'left'], ['KeyD', 'right'], ['KeyE', 'up'], ['KeyQ', 'down'],
]);
const TURNING_KEYS = new Map([
  ['ArrowLeft', 'turnLeft'], ['ArrowRight', 'turnRight'], ['ArrowUp', 'turnUp'], ['ArrowDown', 'turnDown'],
]);

export function isPlainKey(event: KeyboardEvent): boolean {
  return !event.ctrlKey && !event.metaKey && !event.altKey;
}

export class Pilot {
  private readonly held = new Set<string>();
  private drag?: PointerEvent;
  private dragged = false;

  constructor(private readonly camera: Camera, view: HTMLElement, thrusters: Iterable<HTMLElement>) {
    this.listenToKeys();
    this.listenToDrags(view);
    for (const button of thrusters) this.listenToThruster(button);
  }

  /** Applies the controls that are held, and says whether the camera has moved since the last call. */
  steer(seconds: number, reach: Vector): boolean {
    const moved = this.dragged || this.held.size > 0;
    this.dragged = false;
    const lever = (more: string, less: string) => seconds * (Number(this.held.has(more)) - Number(this.held.has(less)));
    const turn = (more: string, less: string) => RADIANS_PER_SECOND * lever(more, less);
    const thrust = (more: string, less: string) => UNITS_PER_SECOND * lever(more, less);
    this.camera.turn(turn('turnRight', 'turnLeft'), turn('turnUp', 'turnDown'));
    this.camera.fly([thrust('right', 'left'), thrust('up', 'down'), thrust('back', 'forward')], reach);
    return moved;
  }

  private listenToKeys(): void {
    addEventListener('keydown', (event) => {
      const arrowsAreFree = !(event.target instanceof HTMLInputElement);
      const control = FLYING_KEYS.get(event.code) ?? (arrowsAreFree ? TURNING_KEYS.get(event.code) : undefined);
      if (!control || !isPlainKey(event)) return;
      event.preventDefault();
      this.held.add(control);
    });
    addEventListener('keyup', ({ code }) => this.held.delete(FLYING_KEYS.get(code) ?? TURNING_KEYS.get(code) ?? ''));
    addEventListener('blur', () => {
      this.held.clear();
    });
  }

  private listenToDrags(view: HTMLElement): void {
    view.addEventListener('pointerdown', (event) => {
      view.setPointerCapture(event.pointerId);
      this.drag = event;
    });
    view.addEventListener('pointermove', (event) => {
      if (this.drag?.pointerId !== event.pointerId) return;
      this.camera.turn(RADIANS_PER_PIXEL * (event.x - this.drag.x), RADIANS_PER_PIXEL * (this.drag.y - event.y));
      this.drag = event;
      this.dragged = true;
    });
    view.addEventListener('lostpointercapture', () => (this.drag = undefined));
  }

  private listenToThruster(button: HTMLElement): void {
    const control = button.dataset.control ?? '';
    button.addEventListener('pointerdown', () => this.held.add(control));
    button.addEventListener('keydown', ({ key }) => {
      if (key === ' ' || key === 'Enter') this.held.add(control);
    });
    for (const release of ['pointerup', 'pointerleave', 'keyup', 'blur']) {
      button.addEventListener(release, () => this.held.delete(control));
    }
  }
}
