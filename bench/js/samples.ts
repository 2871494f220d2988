/** The data on which every call is timed. */
import { readFileSync } from 'node:fs';
import { even, times, towns } from './scenes.js';

export interface Sample {
  name: string;
  dimensions: 2 | 3;
  boxes: Float64Array;
  /** The low corners of the boxes. */
  points: Float64Array;
  /** The mean width of a box. */
  size: number;
  /** Triangles, where the data has them. */
  mesh?: { start: Float64Array; faces: Uint32Array };
}

function sampleOf(name: string, dimensions: 2 | 3, boxes: Float64Array, mesh?: Sample['mesh']): Sample {
  const count = boxes.length / (2 * dimensions);
  let widths = 0;
  for (let at = 0; at < boxes.length; at += 2 * dimensions) widths += boxes[at + dimensions] - boxes[at];
  const points = boxes.filter((_, i) => i % (2 * dimensions) < dimensions);
  return { name, dimensions, boxes, points, size: widths / count, mesh };
}

/** The first faces of a real cloth, which is laid side by side as often as it takes. */
function cloth(folder: string, count: number): Sample {
  const file = readFileSync(`${folder}/cloth_ball92.ply`);
  const body = file.indexOf('end_header\n') + 'end_header\n'.length;
  const [vertexCount, faceCount] = [...file.toString('latin1', 0, body).matchAll(/element \w+ (\d+)/g)]
    .map((match) => Number(match[1]));
  const numbers = new Map<number, number>();
  const start: number[] = [];
  const faces = Uint32Array.from({ length: 3 * count }, (_, corner) => {
    const face = Math.floor(corner / 3);
    const copy = Math.floor(face / faceCount);
    const vertex = file.readInt32BE(body + 12 * vertexCount + 13 * (face % faceCount) + 1 + 4 * (corner % 3));
    const number = numbers.get(copy * vertexCount + vertex) ?? numbers.size;
    if (number === numbers.size) {
      numbers.set(copy * vertexCount + vertex, number);
      start.push(...times(3, (axis) => file.readFloatBE(body + 12 * vertex + 4 * axis) + (axis ? 0 : 100 * copy)));
    }
    return number;
  });
  const boxes = Float64Array.from({ length: 6 * count }, (_, i) => {
    const corners = times(3, (corner) => start[3 * faces[3 * Math.floor(i / 6) + corner] + i % 3]);
    return i % 6 < 3 ? Math.min(...corners) : Math.max(...corners);
  });
  return sampleOf('real', 3, boxes, { start: Float64Array.from(start), faces });
}

/** The real data is there if BP_DATA_DIR names its folder. */
export function* samples(count: number): Generator<Sample> {
  yield sampleOf('even', 2, even(count, 2));
  yield sampleOf('clustered', 2, towns(count));
  if (process.env.BP_DATA_DIR) yield cloth(process.env.BP_DATA_DIR, count);
}
