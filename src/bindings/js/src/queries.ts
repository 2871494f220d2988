/** The queries of a World. */
import { asFlags, asHits, asIds, asPairs, asPlaces, rowsOf } from './answers.js';
import { outOfMemory } from './errors.js';
import { loose, looseRow } from './forms.js';
import type { HitList, IdList, PairList } from './lists.js';
import { BP_OK, native } from './native.js';
import { NO_OPTIONS, checkInteger, checkPlaces } from './options.js';
import {
  Asker, QUESTIONS,
  type CastOptions, type FrustumOptions, type NearestOptions, type QueryOptions, type Question, type RaycastOptions,
  type RegionOptions,
} from './questions.js';
import type { Box, Boxes, Bytes, Hits, Matrix, PerRow, Planes, Point, Points, Result, Words } from './types.js';

type Single<Options> = Omit<Options, 'count'>;

/** Queries see every edit at once, and ignore the margin and the skin. They answer as a scan in 64 bits would. */
export abstract class Queries extends Asker {
  /** The ids that one box overlaps, ascending. */
  queryBox<Out extends IdList | undefined = undefined>(
    box: Box, options?: Single<RegionOptions>, out?: Out): Result<Out, Words>;
  queryBox<Out extends IdList | undefined = undefined>(
    minX: number, minY: number, maxX: number, maxY: number, options?: Single<RegionOptions>, out?: Out,
  ): Result<Out, Words>;
  queryBox<Out extends IdList | undefined = undefined>(
    minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number,
    options?: Single<RegionOptions>, out?: Out,
  ): Result<Out, Words>;
  queryBox(a: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown, f?: unknown, g?: unknown, h?: unknown) {
    if (typeof a !== 'number') return this.idsOf(QUESTIONS.box, a, undefined, b, c);
    if (typeof e !== 'number') return this.idsOf(QUESTIONS.box, looseRow('box', 4, a, b, c, d), undefined, e, f);
    return this.idsOf(QUESTIONS.box, looseRow('box', 6, a, b, c, d, e, f), undefined, g, h);
  }

  /** The ids that one solid sphere, or disc, touches, ascending. */
  querySphere<Out extends IdList | undefined = undefined>(
    center: Point, radius: number, options?: Single<RegionOptions>, out?: Out): Result<Out, Words>;
  querySphere<Out extends IdList | undefined = undefined>(
    x: number, y: number, radius: number, options?: Single<RegionOptions>, out?: Out): Result<Out, Words>;
  querySphere<Out extends IdList | undefined = undefined>(
    x: number, y: number, z: number, radius: number, options?: Single<RegionOptions>, out?: Out): Result<Out, Words>;
  querySphere(a: unknown, b: unknown, c?: unknown, d?: unknown, e?: unknown, f?: unknown) {
    const { sphere } = QUESTIONS;
    if (typeof a !== 'number') return this.idsOf(sphere, a, b, c, d);
    if (typeof d !== 'number') return this.idsOf(sphere, looseRow('center', 2, a, b), c, d, e);
    return this.idsOf(sphere, looseRow('center', 3, a, b, c), d, e, f);
  }

  /** Up to k boxes nearest to one point, in order of distance and then id. From inside a box, the distance is 0. */
  queryNearest<Out extends HitList | undefined = undefined>(
    point: Point, options?: Single<NearestOptions>, out?: Out): Result<Out, Hits>;
  queryNearest<Out extends HitList | undefined = undefined>(
    x: number, y: number, options?: Single<NearestOptions>, out?: Out): Result<Out, Hits>;
  queryNearest<Out extends HitList | undefined = undefined>(
    x: number, y: number, z: number, options?: Single<NearestOptions>, out?: Out): Result<Out, Hits>;
  queryNearest(a: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown) {
    if (typeof a !== 'number') return this.nearestTo(a, b, c);
    if (typeof c !== 'number') return this.nearestTo(looseRow('point', 2, a, b), c, d);
    return this.nearestTo(looseRow('point', 3, a, b, c), d, e);
  }

  /** The sorted pairs of (row of boxes, id) that overlap. */
  query<Out extends PairList | undefined = undefined>(
    boxes: Boxes, options: RegionOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Words> {
    this.askRegions(QUESTIONS.boxes, boxes, undefined, options);
    return asPairs(this.answer, out);
  }

  /** 1 for each box that overlaps anything, else 0. */
  queryAny<Out extends Uint8Array | undefined = undefined>(
    boxes: Boxes, options: QueryOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Bytes> {
    this.ask(QUESTIONS.anyBox, boxes, undefined, undefined, 0, options);
    return asFlags(this.answer, out);
  }

  /** The sorted pairs of (row of centers, id) in which the solid sphere touches the box. */
  querySpheres<Out extends PairList | undefined = undefined>(
    centers: Points, radii: PerRow<number>, options: RegionOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Words> {
    this.askRegions(QUESTIONS.spheres, centers, radii, options);
    return asPairs(this.answer, out);
  }

  /** The ids in a convex region, ascending. Each row is a normal and an offset: normal · p + offset ≥ 0 is inside. */
  queryPlanes<Out extends IdList | undefined = undefined>(
    planes: Planes, options: Single<RegionOptions> = NO_OPTIONS, out?: Out,
  ): Result<Out, Words> {
    this.ask(QUESTIONS.planes, planes, undefined, undefined, 0, options);
    return asIds(this.answer, out);
  }

  /** The ids that a camera sees, ascending. The matrix takes world to clip space. */
  queryFrustum<Out extends IdList | undefined = undefined>(
    viewProjection: Matrix, options: Single<FrustumOptions> = NO_OPTIONS, out?: Out,
  ): Result<Out, Words> {
    this.ask(QUESTIONS.frustum, viewProjection, undefined, undefined, 0, options);
    return asIds(this.answer, out);
  }

  /** The first hit of each ray origin + t * direction, with t as its distance. From inside a box, t is 0. */
  raycast<Out extends HitList | undefined = undefined>(
    origins: Points, directions: Points, options: RaycastOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Hits> {
    return asPlaces(this.answer, 1, this.cast(QUESTIONS.rays, origins, directions, 1, options), out);
  }

  /** 1 for each ray that hits anything, else 0. */
  raycastAny<Out extends Uint8Array | undefined = undefined>(
    origins: Points, directions: Points, options: Omit<RaycastOptions, 'normals'> = NO_OPTIONS, out?: Out,
  ): Result<Out, Bytes> {
    this.cast(QUESTIONS.anyRay, origins, directions, 0, options);
    return asFlags(this.answer, out);
  }

  /** Every hit of one ray, in order of t and then id. */
  raycastAll<Out extends HitList | undefined = undefined>(
    origin: Point, direction: Point, options: Single<RaycastOptions> = NO_OPTIONS, out?: Out,
  ): Result<Out, Hits> {
    return asHits(this.answer, this.cast(QUESTIONS.ray, origin, direction, 0, options), out);
  }

  /** The first hit of each box that moves by t * direction. Unlike `halfExtents`, it takes the faces as they are. */
  castBoxes<Out extends HitList | undefined = undefined>(
    boxes: Boxes, directions: Points, options: CastOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Hits> {
    return asPlaces(this.answer, 1, this.cast(QUESTIONS.castBoxes, boxes, directions, 1, options), out);
  }

  /** k hits for each point, as `queryNearest` orders them, filled up with `NO_ID`. */
  nearest<Out extends HitList | undefined = undefined>(
    points: Points, options: NearestOptions = NO_OPTIONS, out?: Out,
  ): Result<Out, Hits> {
    const k = this.rank(QUESTIONS.points, points, options);
    checkPlaces(k, rowsOf(this.answer), this.maxPairs);
    return asPlaces(this.answer, k, 0, out);
  }

  /** Brings the trees up to date with the edits now, which the first query after them would otherwise do. */
  prepareQueries(): void {
    if (native.bp_world_prepare_queries(this.object) !== BP_OK) throw outOfMemory();
  }

  /** @internal */
  private idsOf(question: Question, shape: unknown, radius: unknown, options: unknown = NO_OPTIONS, out?: unknown) {
    loose.depth++;
    try {
      this.askRegions(question, shape, radius, options as RegionOptions);
    } finally {
      loose.depth--;
    }
    return asIds(this.answer, out as IdList | undefined);
  }

  /** @internal */
  private nearestTo(point: unknown, options: unknown = NO_OPTIONS, out?: unknown) {
    let k;
    loose.depth++;
    try {
      k = this.rank(QUESTIONS.point, point, options as NearestOptions);
    } finally {
      loose.depth--;
    }
    const list = out as HitList | undefined;
    return k === 0 ? asPlaces(this.answer, 0, 0, list) : asHits(this.answer, 0, list);
  }

  /** @internal Returns k. The library takes 0 for all, so that asks for one. */
  private rank(question: Question, points: unknown, options: NearestOptions): number {
    const { k = 1, maxDistance } = options;
    checkInteger('k', k, 0, 2 ** 31 - 1);
    this.ask(question, points, undefined, maxDistance, Math.max(k, 1), options);
    return k;
  }

  /** @internal Returns how many numbers each hit's normal has: 0 unless they were asked for. */
  private cast(question: Question, from: unknown, toward: unknown, maxHits: number, options: RaycastOptions): number {
    const { maxT, normals } = options;
    this.ask(question, from, toward, maxT, maxHits, options);
    return normals ? this.axes : 0;
  }
}
