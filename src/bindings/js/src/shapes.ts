/** Turns the arguments of queries into arrays of the library's structs. In 2 dimensions, z is 0. */
import { badValue } from './errors.js';
import { EXTENT, FINITE, REACH, borrowFloats, fillField, readDoubles, readNumbers } from './input.js';
import { BP_MAX_PLANES, heap } from './native.js';
import type { Block } from './scratch.js';

/** Sizes and offsets in floats. */
const SPHERE = { floats: 4, center: 0, radius: 3 };
const CAST = { floats: 10, origin: 0, direction: 3, maxT: 6, halfExtent: 7 };
const PLANE = { floats: 4, offset: 3 };

export function readPoints(points: unknown, dimensions: number): Block {
  const given = readDoubles('points', points, dimensions);
  const structs = borrowFloats(given.rows, 3);
  fillField('points', given, FINITE, structs, 0);
  return structs;
}

export function readSpheres(centers: unknown, radii: unknown, dimensions: number): Block {
  const given = readDoubles('centers', centers, dimensions);
  const spheres = borrowFloats(given.rows, SPHERE.floats);
  fillField('centers', given, FINITE, spheres, SPHERE.center);
  fillField('radii', readNumbers('radii', radii, 1), REACH, spheres, SPHERE.radius);
  return spheres;
}

/** One origin may serve many directions, and one direction many origins. */
export function readCasts(
  origins: unknown, directions: unknown, maxT: unknown, halfExtents: unknown, dimensions: number,
): Block {
  const from = readDoubles('origins', origins, dimensions);
  const toward = readDoubles('directions', directions, dimensions);
  const casts = borrowFloats(from.rows === 1 ? toward.rows : from.rows, CAST.floats);
  fillField('origins', from, FINITE, casts, CAST.origin);
  fillField('directions', toward, FINITE, casts, CAST.direction);
  fillField('maxT', readNumbers('maxT', maxT, 1), REACH, casts, CAST.maxT);
  if (halfExtents !== undefined) {
    fillField('halfExtents', readNumbers('halfExtents', halfExtents, dimensions), EXTENT, casts, CAST.halfExtent);
  }
  return casts;
}

export function readPlanes(planes: unknown, dimensions: number): Block {
  const given = readDoubles('planes', planes, dimensions + 1);
  if (given.rows > BP_MAX_PLANES) throw badValue('planes', `expected at most ${BP_MAX_PLANES} rows, not ${given.rows}`);
  const structs = borrowFloats(given.rows, PLANE.floats);
  fillField('planes', given, FINITE, structs, 0);
  if (dimensions === 3) return structs;
  for (let row = 0; row < given.rows; row++) { // the offset has landed on the normal's z
    const offset = (structs.address >> 2) + row * PLANE.floats + PLANE.offset;
    heap.f32[offset] = heap.f32[offset - 1];
    heap.f32[offset - 1] = 0;
  }
  return structs;
}
