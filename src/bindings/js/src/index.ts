export { HitList, IdList, NeighborList, PairList } from './lists.js';
export { neighbors, type NeighborOptions } from './neighbors.js';
export { OctGrid, type Handedness, type OctGridFindOptions, type OctGridOptions } from './octgrid.js';
export type { FrustumOptions, NearestOptions, QueryOptions, RaycastOptions } from './queries.js';
export { Sweep, overlaps, type Axis, type OverlapOptions, type SweepFindOptions, type SweepOptions } from './sweep.js';
export {
  EVERY_SCENE, NO_GROUP, NO_ID,
  type Dimensions, type Events, type FilterArrays, type Filters, type Hits, type Neighbors, type PerRow, type Rows,
  type Scope,
} from './types.js';
export { World, type AddOptions, type Ids, type WorldOptions } from './world.js';
