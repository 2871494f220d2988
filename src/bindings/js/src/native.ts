/** The WebAssembly module and its memory. */
import binary from './binary.js';

export type Address = number;
export type Status = number;

/** The build exports every function named here. One that returns a struct in C takes the struct's address first. */
interface Native {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (bytes: number) => Address;
  free: (block: Address) => void;
  bp_status_string: (status: Status) => Address;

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
  bp_sap_find_spheres: (sap: Address, first: Address, second: Address, cell: Address, out: Address) => Status;

  bp_neighbors_create: (config: Address, out: Address) => Status;
  bp_neighbors_destroy: (neighbors: Address) => void;
  bp_neighbors_span: (span: Address, neighbors: Address) => void;

  bp_octgrid_create: (config: Address, out: Address) => Status;
  bp_octgrid_destroy: (grid: Address) => void;
  bp_octgrid_trim: (grid: Address) => Status;
  bp_octgrid_error: (error: Address, grid: Address) => void;
  bp_octgrid_set_view: (grid: Address, view: Address) => Status;
  bp_octgrid_view: (grid: Address, out: Address) => void;
  bp_octgrid_look_at: (grid: Address, eye: Address, target: Address, up: Address, handedness: number) => Status;
  bp_octgrid_set_jitter: (grid: Address, amount: number) => Status;
  bp_octgrid_set_seed: (grid: Address, seed: bigint) => Status;
  bp_octgrid_set_flags: (grid: Address, flags: number) => Status;
  bp_octgrid_set_margin: (grid: Address, margin: number) => Status;
  bp_octgrid_reset: (grid: Address) => void;
  bp_octgrid_boundaries: (grid: Address, out: Address) => void;
  bp_octgrid_find: (grid: Address, boxes: Address, filters: Address, count: number, out: Address) => Status;
  bp_octgrid_counts: (grid: Address, out: Address) => void;
  bp_octgrid_box_sectors: (grid: Address, index: number) => number;
  bp_octgrid_members: (span: Address, grid: Address, sector: number) => void;

  bp_world_create: (config: Address, out: Address) => Status;
  bp_world_destroy: (world: Address) => void;
  bp_world_reserve: (world: Address, boxes: number, pairs: number) => Status;
  bp_world_trim: (world: Address) => Status;
  bp_world_error: (error: Address, world: Address) => void;
  bp_world_add: (world: Address, ids: Address, boxes: Address, filters: Address, count: number) => Status;
  bp_world_move: (world: Address, ids: Address, boxes: Address, count: number) => Status;
  bp_world_set_filters: (world: Address, ids: Address, filters: Address, count: number) => Status;
  bp_world_remove: (world: Address, ids: Address, count: number) => Status;
  bp_world_clear: (world: Address) => Status;
  bp_world_exclude: (world: Address, pairs: Address, count: number) => Status;
  bp_world_allow: (world: Address, pairs: Address, count: number) => Status;
  bp_world_exclusions: (world: Address, pairs: Address, capacity: number, count: Address) => Status;
  bp_world_set_margin: (world: Address, margin: number) => Status;
  bp_world_set_skin: (world: Address, skin: number) => Status;
  bp_world_get: (world: Address, ids: Address, boxes: Address, filters: Address, count: number) => Status;
  bp_world_ids: (world: Address, ids: Address, capacity: number, count: Address) => Status;
  bp_world_box_count: (world: Address) => number;
  bp_world_pair_count: (world: Address) => number;
  bp_world_memory: (world: Address) => number;
  bp_world_update: (world: Address) => Status;
  bp_world_begun: (span: Address, world: Address) => void;
  bp_world_ended: (span: Address, world: Address) => void;
  bp_world_pairs: (world: Address, span: Address) => Status;
  bp_world_partners: (world: Address, id: number, ids: Address, capacity: number, count: Address) => Status;

  bp_world_overlap_boxes: BatchQuery;
  bp_world_overlap_spheres: BatchQuery;
  bp_world_overlap_any: BatchQuery;
  bp_world_cast_first: BatchQuery;
  bp_world_cast_any: BatchQuery;
  bp_world_nearest: (world: Address, points: Address, count: number, k: number, maxDistance: number,
    scopes: Address, scopeCount: number, out: Address) => Status;

  glue_convert_boxes: (rows: Address, doubles: number, dimensions: number, count: number, out: Address) => number;
  glue_query_planes: (world: Address, planes: Address, count: number, scope: Address, found: Address) => Status;
  glue_query_frustum: (world: Address, matrix: Address, depth: number, scope: Address, found: Address) => Status;
  glue_cast_all: (world: Address, cast: Address, scope: Address, found: Address) => Status;
}

export type BatchQuery =
  (world: Address, shapes: Address, count: number, scopes: Address, scopeCount: number, out: Address) => Status;

/** The constants of include/bp/. */
export const BP_OK = 0;
export const BP_ERR_ARGUMENT = 1;
export const BP_ERR_BOX = 2;
export const BP_ERR_ID = 3;
export const BP_ERR_MEMORY = 4;
export const BP_ERR_LIMIT = 5;
export const BP_UNORDERED = 1;
export const BP_CANDIDATES = 2;
export const BP_BY_CENTER = 4;
export const BP_MAX_PLANES = 32;

function decode(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function viewsOf(buffer: ArrayBuffer) {
  return {
    u8: new Uint8Array(buffer),
    u32: new Uint32Array(buffer),
    i32: new Int32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

// Compiled synchronously: a top-level await would shut out require() and some bundlers' default targets.
export const native = new WebAssembly.Instance(new WebAssembly.Module(decode(binary)), {
  env: {
    emscripten_notify_memory_growth() {
      heap = viewsOf(native.memory.buffer);
    },
  },
}).exports as unknown as Native;

/** Replaced whenever the memory grows, so no view may be held across a call that allocates. */
export let heap = viewsOf(native.memory.buffer);

native._initialize();

/** Room for a small struct that a call returns, such as a span. It is to be read at once. */
export const RETURNED = native.malloc(32);

/** One 32-bit field of what was returned. */
export function returned(field: number): number {
  return heap.i32[(RETURNED >> 2) + field];
}

export function readText(address: Address): string {
  return String.fromCharCode(...heap.u8.subarray(address, heap.u8.indexOf(0, address)));
}
