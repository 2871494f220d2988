/** The half of a World that only asks. */
import { badValue, outOfMemory } from './errors.js';
import { readScopes } from './filters.js';
import { checkRowCount, convertBoxes, readExact, readFloats } from './input.js';
import type { HitList, IdList, PairList } from './lists.js';
import {
  BP_ERR_LIMIT, BP_ERR_MEMORY, BP_OK, heap, native, readText, type Address, type BatchQuery, type Status,
} from './native.js';
import { NO_OPTIONS, checkChoice, checkInteger, checkKeys, checkLength } from './options.js';
import { arrayFor, copyIntegers, takeHits, takeIds, takeSet } from './output.js';
import { Owner, PAIR_SET, type Kind } from './owner.js';
import { borrow, borrowRows, borrows, type Block } from './scratch.js';
import { readCasts, readPlanes, readPoints, readSpheres } from './shapes.js';
import type { Dimensions, Hits, PerRow, Result, Rows, Scope } from './types.js';

export interface QueryOptions {
  scope?: Scope;
}

export interface FrustumOptions extends QueryOptions {
  /** The range of clip-space depth: by default WebGL's '-1..1'. WebGPU has '0..1'. Each covers its reversed form. */
  depth?: '-1..1' | '0..1';
}

export interface RaycastOptions extends QueryOptions {
  /** Where a ray ends, in units of its direction; by default never. */
  maxT?: PerRow<number>;
  /** Casts a box instead of a ray: one number, one row, or a row for each cast. */
  halfExtents?: number | Rows;
}

export interface NearestOptions extends QueryOptions {
  /** How many boxes for each point; by default 1. */
  k?: number;
  maxDistance?: number;
}

const WORLD: Kind = { create: native.bp_world_create, destroy: native.bp_world_destroy };
const QUERY_KEYS = ['scope'];
const FRUSTUM_KEYS = ['depth', 'scope'];
const RAYCAST_KEYS = ['maxT', 'halfExtents', 'scope'];
const NEAREST_KEYS = ['k', 'maxDistance', 'scope'];
const DEPTHS = ['-1..1', '0..1']; // in the order of BP_DEPTH_*

/** A query leaves no account of its failure, so its arguments are checked beforehand. */
function check(status: Status): void {
  if (status === BP_OK) return;
  if (status === BP_ERR_MEMORY) throw outOfMemory();
  if (status === BP_ERR_LIMIT) throw badValue('maxPairs', 'the query found more pairs');
  throw new RangeError(readText(native.bp_status_string(status)));
}

/** Queries see every edit at once, and ignore the margin and the skin. They take their numbers in 32 bits. */
export abstract class Queries extends Owner {
  readonly dimensions: Dimensions;

  /** @internal */
  protected constructor(dimensions: Dimensions, maxPairs: number | undefined) {
    super(WORLD, PAIR_SET, maxPairs);
    this.dimensions = dimensions;
  }

  /** How many boxes there are, counting every edit so far. */
  get size(): number {
    return native.bp_world_box_count(this.object);
  }

  /** The sorted pairs of (row of boxes, id) that overlap. */
  @borrows
  query<Out extends PairList | undefined = undefined>(
    boxes: Rows, options: QueryOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Uint32Array> {
    this.ask(native.bp_world_overlap_boxes, this.readRegions(boxes, options), options, this.results);
    return takeSet(this.results, out);
  }

  /** 1 for each box that overlaps anything, else 0. */
  @borrows
  queryAny(boxes: Rows, options: QueryOptions = NO_OPTIONS, out?: Uint8Array): Uint8Array {
    return this.askAny(native.bp_world_overlap_any, this.readRegions(boxes, options), options, out);
  }

  /** The sorted pairs of (row of centers, id) in which the solid sphere touches the box. */
  @borrows
  querySpheres<Out extends PairList | undefined = undefined>(
    centers: Rows, radii: PerRow<number>, options: QueryOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Uint32Array> {
    checkKeys('options', options, QUERY_KEYS);
    this.ask(native.bp_world_overlap_spheres, readSpheres(centers, radii, this.dimensions), options, this.results);
    return takeSet(this.results, out);
  }

  /** The ids in a convex region, ascending. Each row is a normal and an offset: normal · p + offset ≥ 0 is inside. */
  @borrows
  queryPlanes<Out extends IdList | undefined = undefined>(
    planes: Rows, options: QueryOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Uint32Array> {
    checkKeys('options', options, QUERY_KEYS);
    const { address, rows } = readPlanes(planes, this.dimensions);
    const scope = scopesOf(options, 1).address;
    const found = this.borrowFinds();
    check(native.glue_query_planes(this.object, address, rows, scope, found));
    return takeIds(found + 4, heap.i32[found >> 2], out);
  }

  /** The ids that a camera sees, ascending. The matrix takes world to clip space: 16 numbers, column-major. */
  @borrows
  queryFrustum<Out extends IdList | undefined = undefined>(
    viewProjection: ArrayLike<number>, options: FrustumOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Uint32Array> {
    checkKeys('options', options, FRUSTUM_KEYS);
    const depth = checkChoice('depth', options.depth ?? DEPTHS[0], DEPTHS);
    const matrix = readFloats('viewProjection', viewProjection, 16);
    const scope = scopesOf(options, 1).address;
    const found = this.borrowFinds();
    check(native.glue_query_frustum(this.object, matrix, depth, scope, found));
    return takeIds(found + 4, heap.i32[found >> 2], out);
  }

  /** The first hit of each ray origin + t * direction, with t as its distance. From inside a box, t is 0. */
  @borrows
  raycast<Out extends HitList | undefined = undefined>(
    origins: Rows, directions: Rows, options: RaycastOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Hits> {
    const casts = this.readRays(origins, directions, options);
    const hits = borrow(2 * casts.rows);
    this.ask(native.bp_world_cast_first, casts, options, hits);
    return takeHits(hits, casts.rows, out);
  }

  /** 1 for each ray that hits anything, else 0. */
  @borrows
  raycastAny(origins: Rows, directions: Rows, options: RaycastOptions = NO_OPTIONS, out?: Uint8Array): Uint8Array {
    return this.askAny(native.bp_world_cast_any, this.readRays(origins, directions, options), options, out);
  }

  /** Every hit of one ray, in order of t and then id. */
  @borrows
  raycastAll<Out extends HitList | undefined = undefined>(
    origin: ArrayLike<number>, direction: ArrayLike<number>, options: RaycastOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Hits> {
    const cast = this.readRays(origin, direction, options);
    checkRowCount('origin and direction', cast.rows, 1);
    const scope = scopesOf(options, 1).address;
    const found = this.borrowFinds();
    check(native.glue_cast_all(this.object, cast.address, scope, found));
    return takeHits(found + 4, heap.i32[found >> 2], out);
  }

  /** k hits for each point, in order of distance and then id. From inside a box, the distance is 0. */
  @borrows
  nearest<Out extends HitList | undefined = undefined>(
    points: Rows, options: NearestOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Hits> {
    checkKeys('options', options, NEAREST_KEYS);
    const { k = 1, maxDistance = Infinity } = options;
    checkInteger('k', k, 0, 2 ** 31 - 1);
    checkLength('maxDistance', maxDistance, Infinity);
    const { address, rows } = readPoints(points, this.dimensions);
    const scopes = scopesOf(options, rows);
    const hits = borrow(2 * k * rows);
    check(native.bp_world_nearest(this.object, address, rows, k, maxDistance, scopes.address, scopes.rows, hits));
    return takeHits(hits, k * rows, out);
  }

  /** @internal */
  private readRegions(boxes: Rows, options: QueryOptions): Block {
    checkKeys('options', options, QUERY_KEYS);
    return convertBoxes('boxes', readExact('boxes', boxes, 2 * this.dimensions));
  }

  /** @internal */
  private readRays(origins: Rows, directions: Rows, options: RaycastOptions): Block {
    checkKeys('options', options, RAYCAST_KEYS);
    const { maxT = Infinity, halfExtents } = options;
    return readCasts(origins, directions, maxT, halfExtents, this.dimensions);
  }

  /** @internal */
  private ask(query: BatchQuery, shapes: Block, options: QueryOptions, answers: Address): void {
    const scopes = scopesOf(options, shapes.rows);
    check(query(this.object, shapes.address, shapes.rows, scopes.address, scopes.rows, answers));
  }

  /** @internal */
  private askAny(query: BatchQuery, shapes: Block, options: QueryOptions, out: Uint8Array | undefined): Uint8Array {
    const flags = arrayFor(out, Uint8Array, shapes.rows);
    const answers = borrowRows(shapes.rows, 1, 1).address;
    this.ask(query, shapes, options, answers);
    copyIntegers(heap.u8, answers, shapes.rows, flags);
    return flags;
  }

  /** @internal The `finds` of glue.c: a count, and two words for each box. Only what is found is touched. */
  private borrowFinds(): Address {
    return borrow(1 + 2 * this.size);
  }
}

function scopesOf({ scope = NO_OPTIONS }: QueryOptions, count: number): Block {
  return readScopes(scope, count);
}
