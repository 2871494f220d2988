declare module 'box-intersect' {
  type Visitor = (i: number, j: number) => void;
  function boxIntersect(boxes: number[][], other?: number[][]): [number, number][];
  function boxIntersect(boxes: number[][], visit: Visitor): void;
  function boxIntersect(boxes: number[][], other: number[][], visit: Visitor): void;
  export default boxIntersect;
}
