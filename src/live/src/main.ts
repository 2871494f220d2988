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

function draw(): void {
  const { snapshot } = simulation;
  painter.paint(snapshot);
  view.draw(snapshot, painter);
  map.draw(snapshot, painter.paints);
}

function readOut(): void {
  readout.show(simulation.snapshot, simulation.finder.candidates(), simulation.takeMeanMilliseconds());
  lastReadout = lastTick;
}

/** While the page plays, the figures lag behind the picture, so that they can be read. */
function show(): void {
  draw();
  if (paused || lastTick - lastReadout >= MILLISECONDS_PER_READOUT) readOut();
}

function setPaused(wanted: boolean): void {
  paused = wanted;
  pauseButton.textContent = paused ? 'Play' : 'Pause';
  show();
}

function togglePause(): void {
  setPaused(!paused);
}

function step(): void {
  simulation.advance(true);
  setPaused(true);
}

function tick(now: number): void {
  const reach = simulation.field.size[0] / 2;
  const moved = pilot.steer(Math.min((now - lastTick) / 1000, LONGEST_FLIGHT_STEP), [reach, CEILING, reach]);
  lastTick = now;
  if (!paused) simulation.advance(false);
  else if (moved) simulation.followCamera();
  if (!paused || moved) show();
  requestAnimationFrame(tick);
}

new Chooser(simulation.method, FIRST_COUNT, canvas, (method, count) => {
  simulation.choose(method, count);
  draw();
  readOut();
});
new ResizeObserver(draw).observe(canvas);
pauseButton.addEventListener('click', togglePause);
find('#step', HTMLButtonElement).addEventListener('click', step);
addEventListener('keydown', (event) => {
  if (!isPlainKey(event)) return;
  if (event.key.toLowerCase() === 'p' && !event.repeat) togglePause();
  if (event.key.toLowerCase() === 'n') step();
});

setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
readOut();
requestAnimationFrame(tick);
