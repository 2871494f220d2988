/** Seeded boxes, as flat rows of minima and maxima. */

/** Xorshift, from 0 to 1. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b9);
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

const random = seeded(1);

export function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

export function sum(numbers: ArrayLike<number>, count = numbers.length): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += numbers[i];
  return total;
}

function scatter(count: number, dimensions: number, place: (box: number, axis: number) => number, size: () => number) {
  const boxes = new Float64Array(2 * dimensions * count);
  for (let box = 0; box < count; box++) {
    for (let axis = 0, at = 2 * dimensions * box; axis < dimensions; axis++, at++) {
      boxes[at] = place(box, axis);
      boxes[at + dimensions] = boxes[at] + size();
    }
  }
  return boxes;
}

/** Sides from 0.5 to 1.5, and about one pair for each box. */
export function even(count: number, dimensions: number): Float64Array {
  const side = 2 * (count / 2) ** (1 / dimensions);
  return scatter(count, dimensions, () => side * random(), () => 0.5 + random());
}

/** Buildings in towns, in the metres of a map projection: mostly small, and a few long. */
export function towns(count: number): Float64Array {
  const centers = Array.from({ length: 100 }, () => 4e6 + 2e5 * random());
  const spread = 12 * Math.sqrt(count / 50);
  const place = (box: number, axis: number) =>
    centers[2 * (box % 50) + axis] + spread * (random() + random() + random());
  return scatter(count, 2, place, () => 3 / Math.sqrt(random() + 1e-4));
}

export function points(count: number): Float64Array {
  return Float64Array.from({ length: 2 * count }, () => Math.sqrt(count) * random());
}
