/** The little that the benchmark uses of three.js, whose own types would bring a physics engine with them. */
declare module 'three' {
  export class Vector3 {
    constructor(x?: number, y?: number, z?: number);
    x: number;
    y: number;
    z: number;
    distanceTo(other: Vector3): number;
  }
  export class Box3 {
    min: Vector3;
    max: Vector3;
    setFromCenterAndSize(center: Vector3, size: Vector3): this;
    translate(offset: Vector3): this;
  }
  export class Matrix4 {
    elements: number[];
    multiplyMatrices(a: Matrix4, b: Matrix4): this;
  }
  export class PerspectiveCamera {
    constructor(degrees: number, aspect: number, near: number, far: number);
    projectionMatrix: Matrix4;
    matrixWorldInverse: Matrix4;
    rotateY(angle: number): this;
    updateMatrixWorld(): void;
  }
  export class Frustum {
    setFromProjectionMatrix(matrix: Matrix4): this;
    intersectsBox(box: Box3): boolean;
  }
  export class Raycaster {
    ray: { origin: Vector3; direction: Vector3; intersectBox(box: Box3, hit: Vector3): Vector3 | null };
    setFromCamera(pointer: { x: number; y: number }, camera: PerspectiveCamera): void;
  }
}
