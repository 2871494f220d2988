/** The WebAssembly module and its memory. */

export type Address = number;
export type Status = number;

/** The build exports every function named here. One that returns a struct in C takes the struct's address first. */
interface Native {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (bytes: number) => Address;
  free: (block: Address) => void;

  bp_pairs_create: (config: Address, out: Address) => Status;
  bp_pairs_destroy: (set: Address) => void;
  bp_pairs_clear: (set: Address, kind: number) => Status;
  bp_pairs_trim: (set: Address) => Status;
  bp_pairs_span: (span: Address, set: Address) => void;

  bp_sap_create: (config: Address, out: Address) => Status;
  bp_sap_destroy: (sap: Address) => void;
  bp_sap_trim: (sap: Address) => Status;
  bp_sap_error: (error: Address, sap: Address) => void;
  bp_sap_set_axis: (sap: Address, axis: number) => Status;
  bp_sap_next_axis: (sap: Address) => number;
  bp_sap_variances: (sap: Address, out: Address) => void;
  bp_sap_set_flags: (sap: Address, flags: number) => Status;
  bp_sap_set_margin_double: (sap: Address, margin: number) => Status;
  bp_sap_find_boxes: (sap: Address, first: Address, second: Address, out: Address) => Status;
  bp_sap_find_neighbors: (sap: Address, search: Address, out: Address) => Status;
  bp_sap_find_nearest: (sap: Address, first: Address, second: Address, cell: Address, k: number, maxDistance: number,
    out: Address) => Status;
  bp_sap_find_mesh: (sap: Address, first: Address, second: Address, kind: number, out: Address) => Status;
  bp_sap_find_edges: (sap: Address, mesh: Address, out: Address) => Status;

  bp_neighbors_create: (config: Address, out: Address) => Status;
  bp_neighbors_destroy: (neighbors: Address) => void;
  bp_neighbors_trim: (neighbors: Address) => Status;
  bp_neighbors_span: (span: Address, neighbors: Address) => void;
  bp_neighbors_vectors: (neighbors: Address) => Address;

  bp_octgrid_create: (config: Address, out: Address) => Status;
  bp_octgrid_destroy: (grid: Address) => void;
  bp_octgrid_trim: (grid: Address) => Status;
  bp_octgrid_error: (error: Address, grid: Address) => void;
  bp_octgrid_set_view_double: (grid: Address, view: Address) => Status;
  bp_octgrid_view_double: (grid: Address, out: Address) => void;
  bp_octgrid_look_at_double: (grid: Address, eye: Address, target: Address, up: Address, handedness: number) => Status;
  bp_octgrid_set_jitter_double: (grid: Address, amount: number) => Status;
  bp_octgrid_set_seed: (grid: Address, seed: bigint) => Status;
  bp_octgrid_set_flags: (grid: Address, flags: number) => Status;
  bp_octgrid_set_margin_double: (grid: Address, margin: number) => Status;
  bp_octgrid_reset: (grid: Address) => void;
  bp_octgrid_boundaries_double: (grid: Address, out: Address) => void;
  bp_octgrid_sector_double: (grid: Address, point: Address) => number;
  bp_octgrid_find_boxes: (grid: Address, boxes: Address, out: Address) => Status;
  bp_octgrid_counts: (grid: Address, out: Address) => void;
  bp_octgrid_box_sectors: (grid: Address, index: number) => number;
  bp_octgrid_members: (span: Address, grid: Address, sector: number) => void;

  bp_world_create_typed: (config: Address, type: number, dimensions: number, out: Address) => Status;
  bp_world_load: (config: Address, bytes: Address, size: number, out: Address, error: Address) => Status;
  bp_world_save: (world: Address, bytes: Address, capacity: number, size: Address) => Status;
  bp_world_type: (world: Address) => number;
  bp_world_dimensions: (world: Address) => number;
  bp_world_destroy: (world: Address) => void;
  bp_world_reserve: (world: Address, boxes: number, pairs: number) => Status;
  bp_world_trim: (world: Address) => Status;
  bp_world_error: (error: Address, world: Address) => void;
  bp_world_set_filters: (world: Address, ids: Address, filters: Address, count: number) => Status;
  bp_world_remove: (world: Address, ids: Address, count: number) => Status;
  bp_world_clear: (world: Address) => Status;
  bp_world_exclude: (world: Address, pairs: Address, count: number) => Status;
  bp_world_allow: (world: Address, pairs: Address, count: number) => Status;
  bp_world_exclusions: (world: Address, pairs: Address, capacity: number, count: Address) => Status;
  bp_world_margin: (world: Address) => number;
  bp_world_set_margin_double: (world: Address, margin: number) => Status;
  bp_world_skin: (world: Address) => number;
  bp_world_set_skin_double: (world: Address, skin: number) => Status;
  bp_world_get_boxes: (world: Address, ids: Address, boxes: Address, filters: Address, count: number) => Status;
  bp_world_ids: (world: Address, ids: Address, capacity: number, count: Address) => Status;
  bp_world_box_count: (world: Address) => number;
  bp_world_pair_count: (world: Address) => number;
  bp_world_memory: (world: Address) => number;
  bp_world_update: (world: Address) => Status;
  bp_world_begun: (span: Address, world: Address) => void;
  bp_world_ended: (span: Address, world: Address) => void;
  bp_world_pairs: (world: Address, span: Address) => Status;
  bp_world_partners: (world: Address, id: number, ids: Address, capacity: number, count: Address) => Status;
  bp_world_prepare_queries: (world: Address) => Status;

  bp_hits_create: (config: Address, out: Address) => Status;
  bp_hits_destroy: (hits: Address) => void;
  bp_hits_trim: (hits: Address) => void;
  bp_hits_lists: (hits: Address) => Address;
  bp_hits_error: (error: Address, hits: Address) => void;

  glue_add: (world: Address, ids: Address, type: number, flags: number, boxes: Address, count: number,
    filters: Address) => Status;
  glue_move: (world: Address, ids: Address, type: number, flags: number, boxes: Address, count: number) => Status;
  glue_move_one: (world: Address, row: Address) => Status;
  glue_query_one: (world: Address, out: Address, shape: number, flags: number, row: Address) => Status;
  glue_query: (world: Address, out: Address, shape: number, flags: number, detail: number, count: number,
    maxHits: number, shapes: Address, shapeCount: number, directions: Address, directionCount: number, limits: Address,
    limitCount: number, scopes: Address, scopeCount: number, skip: Address, skipCount: number) => Status;
}

/** The constants of include/bp/ that several files use. */
export const BP_OK = 0;
export const BP_ERR_BOX = 2;
export const BP_ERR_ID = 3;
export const BP_ERR_MEMORY = 4;
export const BP_ERR_LIMIT = 5;
export const BP_DOUBLE = 1;
export const BP_UNORDERED = 1;
export const BP_SKIP_EMPTY = 8;

export const MOST_BYTES = 2 ** 31;
const PAGE_BYTES = 2 ** 16;

function viewsOf(buffer: ArrayBuffer) {
  return {
    u8: new Uint8Array(buffer),
    u32: new Uint32Array(buffer),
    i32: new Int32Array(buffer),
    u64: new BigUint64Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

export let native: Native;

/** Replaced whenever the memory grows, so no view may be held across a call that allocates, or the caller's code. */
export let heap: ReturnType<typeof viewsOf>;

/** Room for up to 16 doubles or a small struct that a call returns, such as a span. It is to be read at once. */
export let RETURNED: Address = 0;

/** Room for the arguments that single.ts writes. */
export let SINGLE: Address = 0;

/** Room through which output.ts copies long results. */
export let STAGE: Address = 0;
export const STAGE_DOUBLES = 4096;

/** The allocator asks for just the pages that it lacks, and V8 collects its garbage every few times that it does. */
function growAhead(): void {
  const pages = native.memory.buffer.byteLength / PAGE_BYTES;
  try {
    native.memory.grow(Math.min(pages >> 2, MOST_BYTES / PAGE_BYTES - pages));
  } catch {
    // The system has no more to give, but the allocator has what it asked for.
  }
  heap = viewsOf(native.memory.buffer);
}

export const IMPORTS = { env: { emscripten_notify_memory_growth: growAhead } };

export function isStarted(): boolean {
  return RETURNED !== 0;
}

export function start(instance: WebAssembly.Instance): void {
  native = instance.exports as unknown as Native;
  heap = viewsOf(native.memory.buffer);
  native._initialize();
  RETURNED = native.malloc(128);
  SINGLE = native.malloc(64);
  STAGE = native.malloc(8 * STAGE_DOUBLES);
}

/** One 32-bit field of what was returned. */
export function returned(field: number): number {
  return heap.i32[(RETURNED >> 2) + field];
}

export function readText(address: Address): string {
  return String.fromCharCode(...heap.u8.subarray(address, heap.u8.indexOf(0, address)));
}
