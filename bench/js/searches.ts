/** All pairs, and the k nearest, from scratch. */
import { nearest, neighbors, overlaps } from 'broadphase';
import { race, sized, type Job } from './race.js';
import {
  nearestWithFlatbush, neighborsWithFlatbush, neighborsWithKDBush, withBoxIntersect, withFlatbush,
} from './rivals.js';
import { even, points, sum, towns } from './scenes.js';

function rectangles(job: string, boxes: Float64Array, other?: Float64Array): Job {
  return {
    job,
    ours: () => () => overlaps(boxes, { dimensions: 2, other }),
    rivals: { 'flatbush': withFlatbush(boxes, other), 'box-intersect': withBoxIntersect(2, boxes, other) },
    twoSets: other !== undefined,
  };
}

export function raceSearches(): void {
  const [count, large] = sized(100_000);
  const [cubes, sites] = [even(count, 3), points(count)];
  race(rectangles(`Overlaps, ${large} rectangles`, even(count, 2)));
  race(rectangles(`Overlaps, ${large} rectangles of mixed sizes in clusters`, towns(count)));
  race(rectangles(`Overlaps between two sets of ${large} rectangles`, even(count, 2), even(count, 2)));
  race({
    job: `Overlaps, ${large} boxes in 3D`,
    ours: () => () => overlaps(cubes, { dimensions: 3 }),
    rivals: { 'box-intersect': withBoxIntersect(3, cubes) },
  });
  race({
    job: `Pairs within a cutoff, ${large} points in 2D`,
    ours: () => () => neighbors(sites, { cutoff: 1.5, dimensions: 2 }).pairs,
    rivals: { flatbush: neighborsWithFlatbush(sites, 1.5), kdbush: neighborsWithKDBush(sites, 1.5) },
  });
  race({
    job: `The 8 nearest of each, ${large} points in 2D`,
    ours: () => () => sum(nearest(sites, { k: 8, dimensions: 2 }).ids),
    rivals: { flatbush: nearestWithFlatbush(sites, 8) },
  });
}
