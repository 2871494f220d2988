/** What every entry of the package exports. */
export { HitList, IdList, NeighborList, PairList } from './lists.js';
export {
  meshCandidates, meshEdges, meshPairs,
  type Indices, type Mesh, type MeshCandidates, type MeshKind, type MeshOptions,
} from './meshes.js';
export { nearest, type NearestPoints, type NearestPointsOptions } from './nearest.js';
export { neighbors, release, type NeighborOptions } from './neighbors.js';
export { OctGrid, type Handedness, type OctGridFindOptions, type OctGridOptions } from './octgrid.js';
export type { PointOptions } from './points.js';
export type {
  CastOptions, FrustumOptions, NearestOptions, QueryOptions, RaycastOptions, RegionOptions,
} from './questions.js';
export { Sweep, overlaps, type Axis, type OverlapOptions, type SweepFindOptions, type SweepOptions } from './sweep.js';
export {
  EVERY_SCENE, NO_GROUP, NO_ID,
  type Box, type Boxes, type Bytes, type CountOptions, type Dimensions, type Doubles, type Dtype, type Events,
  type FilterArrays, type Filters, type Hits, type Ids, type Integers, type LimitOptions, type Matrix, type Neighbors,
  type PerRow, type Planes, type Point, type Points, type Result, type Rows, type Scope, type SearchOptions, type Words,
} from './types.js';
export { World, type AddOptions, type MoveOptions, type WorldOptions } from './world.js';
