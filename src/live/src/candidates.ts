/** Counts each method's candidates, before filters, without listing them: there can be a billion. */

export function pairsAmong(count: number): number {
  return (count * (count - 1)) / 2;
}

/** The pairs that overlap on one axis: all pairs, less those in which one box ends before the other begins. */
export function sweepCandidates(boxes: Float32Array, axis: number): number {
  const count = boxes.length / 6;
  const sortedEdges = (column: number) => new Float32Array(count).map((_, id) => boxes[6 * id + column]).sort();
  const highs = sortedEdges(3 + axis);
  let ended = 0;
  let apart = 0;
  for (const low of sortedEdges(axis)) {
    while (highs[ended] < low) ended++;
    apart += ended;
  }
  return pairsAmong(count) - apart;
}

/** The pairs that share a sector, given each box's sectors as bits. */
export function gridCandidates(sectors: Uint8Array): number {
  const boxesWith = new Uint32Array(256);
  for (const bits of sectors) boxesWith[bits]++;
  let total = 0;
  boxesWith.forEach((count, bits) => {
    total += pairsAmong(count);
    for (let other = 1; other < bits; other++) if (bits & other) total += count * boxesWith[other];
  });
  return total;
}
