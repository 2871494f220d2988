/** Joins the parts of the page, and runs the frame loop. */
import { Chooser } from './chooser.js';
import { find } from './dom.js';
import { FieldMap } from './map.js';
import { GRID_BY_CENTER } from './methods.js';
import { Painter } from './paint.js';
import { Pilot, isPlainKey } from './pilot.js';
import { Readout } from './readout.js';
import { Simulation } from './simulation.js';
import { View } from './view.js';

const FIRST_COUNT = 3_000;
const MILLISECONDS_PER_READOUT = 250;
const LONGEST_FLIGHT_STEP = 0.1; // seconds, so that a tab that was hidden does not leap
const CEILING = 60;

const canvas = find('#view', HTMLCanvasElement);
const pauseButton = find('#pause', HTMLButtonElement);
const simulation = new Simulation(GRID_BY_CENTER, FIRST_COUNT);
const pilot = new Pilot(simulation.camera, canvas, document.querySelectorAll<HTMLElement>('#thrusters button'));
const painter = new Painter();
const view = new View(canvas);
const map = new FieldMap(find('#map', HTMLCanvasElement));
const readout = new Readout();

let paused = false;
let lastTick = 0;
let lastReadout = 0;
/** Since the last readout. Browsers round their clocks, so one frame's time says little. */
let timings: number[] = [];

function render(readOutNow: boolean): void {
  const snapshot = simulation.search();
  painter.paint(snapshot);
  view.draw(snapshot, painter);
  map.draw(snapshot, painter.paints);
  timings.push(snapshot.milliseconds);
  if (!readOutNow && lastTick - lastReadout < MILLISECONDS_PER_READOUT) return;
  readout.show(snapshot, simulation.finder.candidates(), timings.reduce((sum, time) => sum + time) / timings.length);
  lastReadout = lastTick;
  timings = [];
}

function setPaused(wanted: boolean): void {
  paused = wanted;
  pauseButton.textContent = paused ? 'Play' : 'Pause';
}

function step(): void {
  setPaused(true);
  simulation.advance(true);
  render(true);
}

/** Pausing takes one last step, so that the figures are those of the picture. */
function togglePause(): void {
  if (paused) setPaused(false);
  else step();
}

function tick(now: number): void {
  const reach = simulation.field.size[0] / 2;
  const moved = pilot.steer(Math.min((now - lastTick) / 1000, LONGEST_FLIGHT_STEP), [reach, CEILING, reach]);
  lastTick = now;
  if (!paused) simulation.advance(false);
  if (!paused || moved) render(paused);
  requestAnimationFrame(tick);
}

new Chooser(simulation.method, FIRST_COUNT, (method, count) => {
  simulation.choose(method, count);
  timings = [];
  render(true);
});
new ResizeObserver(() => {
  render(true);
}).observe(canvas);
pauseButton.addEventListener('click', togglePause);
find('#step', HTMLButtonElement).addEventListener('click', step);
addEventListener('keydown', (event) => {
  if (!isPlainKey(event)) return;
  if (event.key.toLowerCase() === 'p' && !event.repeat) togglePause();
  if (event.key.toLowerCase() === 'n') step();
});

setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
render(true);
requestAnimationFrame(tick);
