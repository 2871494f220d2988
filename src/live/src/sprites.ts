/** Pictures of the bodies, drawn once in every colour of the palette. */
import { contextOf } from './dom.js';
import { PALETTE } from './paint.js';

export const SPRITE_SIZE = 96;
export const ROCK_SHAPES = 7;
const FACETS = 9;
const LIGHT_ANGLE = -2.2;

function corner(shape: number, facet: number): [number, number] {
  const wobble = Math.sin(12.9 * shape + 7.7 * (facet % FACETS) ** 2);
  const angle = shape + ((facet + 0.3 * wobble) * 2 * Math.PI) / FACETS;
  const radius = 0.88 + 0.1 * Math.cos(40 * wobble);
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
}

function fillPolygon(context: CanvasRenderingContext2D, corners: [number, number][], colour: string): void {
  context.beginPath();
  for (const [x, y] of corners) context.lineTo(x, y);
  context.fillStyle = colour;
  context.fill();
}

/** A lit top face, with a ring of facets that darken as they turn from the light. */
function drawRock(context: CanvasRenderingContext2D, shape: number, colour: string): void {
  const outline = Array.from({ length: FACETS }, (_, facet) => corner(shape, facet));
  const top = outline.map(([x, y]): [number, number] => [0.5 * x - 0.1, 0.5 * y - 0.14]);
  fillPolygon(context, outline, colour);
  outline.forEach(([x, y], facet) => {
    const next = (facet + 1) % FACETS;
    const light = Math.cos(Math.atan2(y + outline[next][1], x + outline[next][0]) - LIGHT_ANGLE) - 0.45;
    const shade = light > 0 ? `rgb(255 255 255 / ${0.45 * light})` : `rgb(4 6 18 / ${-0.45 * light})`;
    fillPolygon(context, [outline[facet], outline[next], top[next], top[facet]], shade);
  });
}

function drawShip(context: CanvasRenderingContext2D, colour: string): void {
  const ellipse = (y: number, width: number, height: number, fill: string) => {
    context.beginPath();
    context.ellipse(0, y, width, height, 0, 0, 2 * Math.PI);
    context.fillStyle = fill;
    context.fill();
  };
  ellipse(0.16, 0.96, 0.46, '#27304a');
  ellipse(0.04, 0.96, 0.44, colour);
  ellipse(-0.14, 0.42, 0.36, '#dff3ff');
}

/** A row for each colour: the rocks, and then the ship. */
export function drawSprites(): HTMLCanvasElement {
  const sheet = document.createElement('canvas');
  sheet.width = SPRITE_SIZE * (ROCK_SHAPES + 1);
  sheet.height = SPRITE_SIZE * PALETTE.length;
  const context = contextOf(sheet);
  const half = SPRITE_SIZE / 2;
  PALETTE.forEach((colour, row) => {
    for (let shape = 0; shape <= ROCK_SHAPES; shape++) {
      context.setTransform(half, 0, 0, half, half + shape * SPRITE_SIZE, half + row * SPRITE_SIZE);
      if (shape < ROCK_SHAPES) drawRock(context, shape, colour);
      else drawShip(context, colour);
    }
  });
  return sheet;
}
