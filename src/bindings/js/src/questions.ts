/** The kinds of query, their options, and the one call that asks any of them. */
import { badValue, failureOf } from './errors.js';
import { readScopes } from './filters.js';
import { BOX, NUMBERS, PLANE, POINT, isList, widthOf, type Form } from './forms.js';
import { checkRowCount, readDoubles, readIds, readMatrix, readNumbers, stepThrough } from './input.js';
import { BP_OK, BP_UNORDERED, SINGLE, heap, native, type Address, type Status } from './native.js';
import { ALL, NO_OPTIONS, checkChoice, checkCount, checkFlag, checkKeys } from './options.js';
import { borrowRows, borrowed, giveBack, type Block } from './scratch.js';
import { BESIDE_ROW, putSingle } from './single.js';
import { Store } from './store.js';
import type { CountOptions, Ids, PerRow, Points, Scope } from './types.js';

export interface QueryOptions extends CountOptions {
  scope?: Scope;
  /** Ids that are never hit, such as the asker's own. An array of rows has one for each query: fill up with `NO_ID`. */
  skip?: Ids | readonly ArrayLike<number>[];
}

export interface RegionOptions extends QueryOptions {
  /** False gives the same hits sooner, in any order within each query. */
  sort?: boolean;
}

export interface FrustumOptions extends RegionOptions {
  /** The range of clip-space depth: by default WebGL's '-1..1'. WebGPU has '0..1'. Each covers its reversed form. */
  depth?: '-1..1' | '0..1';
}

export interface CastOptions extends QueryOptions {
  /** Where a cast ends, in units of its direction; by default never. */
  maxT?: PerRow<number>;
  /** Gives the outward normal of each face that is hit. */
  normals?: boolean;
  /** Ignores a box that the cast touches at its start and does not move into, as a body does the floor it walks on. */
  ignoreTouching?: boolean;
}

export interface RaycastOptions extends CastOptions {
  /** Casts the box origin ± halfExtents instead of a ray: one number, one row, or a row for each cast. */
  halfExtents?: number | Points;
}

export interface NearestOptions extends QueryOptions {
  /** How many boxes for each point; by default 1. */
  k?: number;
  maxDistance?: number;
}

type AnyOptions = FrustumOptions & RaycastOptions & NearestOptions;

const BP_SHAPE_BOX = 1;
const BP_SHAPE_SPHERE = 2;
const BP_SHAPE_PLANES = 3;
const BP_SHAPE_FRUSTUM = 4;
const BP_SHAPE_RAY = 5;
const BP_SHAPE_BOX_CAST = 6;
const BP_SHAPE_NEAREST = 7;
const BP_ANY_HIT = 16;
const BP_NORMALS = 32;
const BP_IGNORE_TOUCHING = 64;
const BP_SKIP_BY_ROW = 128;
const BP_MAX_PLANES = 32;
const DEPTHS = ['-1..1', '0..1']; // in the order of BP_DEPTH_*

/** @internal A public query. The names are those of its arguments. */
export class Question {
  readonly keys: readonly string[];

  constructor(
    readonly shape: number, readonly form: Form, readonly name: string, readonly limitName: string,
    keys: readonly string[], readonly isSingle = false, readonly flags = 0,
  ) {
    this.keys = ['scope', 'skip', ...isSingle ? [] : ['count'], ...keys];
  }
}

const CAST_KEYS = ['maxT', 'ignoreTouching'];
const RAY_KEYS = [...CAST_KEYS, 'halfExtents'];
const NEAREST_KEYS = ['k', 'maxDistance'];

/** @internal */
export const QUESTIONS = {
  box: new Question(BP_SHAPE_BOX, BOX, 'box', '', ['sort'], true),
  boxes: new Question(BP_SHAPE_BOX, BOX, 'boxes', '', ['sort']),
  anyBox: new Question(BP_SHAPE_BOX, BOX, 'boxes', '', [], false, BP_ANY_HIT),
  sphere: new Question(BP_SHAPE_SPHERE, POINT, 'center', 'radius', ['sort'], true),
  spheres: new Question(BP_SHAPE_SPHERE, POINT, 'centers', 'radii', ['sort']),
  planes: new Question(BP_SHAPE_PLANES, PLANE, 'planes', '', ['sort'], true),
  frustum: new Question(BP_SHAPE_FRUSTUM, NUMBERS, 'viewProjection', '', ['sort', 'depth'], true),
  ray: new Question(BP_SHAPE_RAY, POINT, 'origin', 'maxT', [...RAY_KEYS, 'normals'], true),
  rays: new Question(BP_SHAPE_RAY, POINT, 'origins', 'maxT', [...RAY_KEYS, 'normals']),
  anyRay: new Question(BP_SHAPE_RAY, POINT, 'origins', 'maxT', RAY_KEYS, false, BP_ANY_HIT),
  castBoxes: new Question(BP_SHAPE_BOX_CAST, BOX, 'boxes', 'maxT', [...CAST_KEYS, 'normals']),
  point: new Question(BP_SHAPE_NEAREST, POINT, 'point', 'maxDistance', NEAREST_KEYS, true),
  points: new Question(BP_SHAPE_NEAREST, POINT, 'points', 'maxDistance', NEAREST_KEYS),
};

/** A column that is left out. */
const NONE = { address: 0, rows: 0, width: 0 };

function readShapes({ shape, form, name, isSingle }: Question, shapes: unknown, dimensions: number, most: number) {
  if (shape === BP_SHAPE_FRUSTUM) return readMatrix(name, shapes);
  if (isSingle && shape !== BP_SHAPE_PLANES && isList(shapes) && shapes.length !== widthOf(form, dimensions)) {
    throw badValue(name, `expected ${widthOf(form, dimensions)} numbers, not ${shapes.length}`);
  }
  return readDoubles(name, shapes, form, dimensions, most);
}

function boxesAround(origins: Block, halfExtents: unknown, count: number): Block {
  const { width } = origins;
  const halves = readNumbers('halfExtents', halfExtents, width, origins.most, POINT);
  const step = stepThrough('halfExtents', halves.rows, count) * width;
  const originStep = origins.rows === 1 ? 0 : width;
  const boxes = borrowRows(count, 2 * width, 8);
  const { f64 } = heap;
  for (let row = 0, at = boxes.address >> 3; row < count; row++, at += 2 * width) {
    for (let axis = 0; axis < width; axis++) {
      const origin = f64[(origins.address >> 3) + row * originStep + axis];
      const half = f64[(halves.address >> 3) + row * step + axis];
      if (!(half >= 0 && half < Infinity)) throw badValue('halfExtents', `${half} is negative or not finite`, row);
      f64[at + axis] = origin - half;
      f64[at + width + axis] = origin + half;
    }
  }
  return boxes;
}

function skipsByRow(skip: unknown): skip is ArrayLike<unknown>[] {
  return Array.isArray(skip) && isList(skip[0]);
}

function readSkip(skip: unknown, count: number, most: number): Block {
  if (!skipsByRow(skip)) return readIds('skip', skip);
  const ids = readIds('skip', skip, skip[0].length, most);
  checkRowCount('skip', ids.rows, count);
  return ids;
}

function flagsOf({ sort = true, normals = false, ignoreTouching = false, skip }: AnyOptions): number {
  return (checkFlag('sort', sort) ? 0 : BP_UNORDERED) | (checkFlag('normals', normals) ? BP_NORMALS : 0)
    | (checkFlag('ignoreTouching', ignoreTouching) ? BP_IGNORE_TOUCHING : 0) | (skipsByRow(skip) ? BP_SKIP_BY_ROW : 0);
}

export abstract class Asker extends Store {
  /** @internal The bp_hit_lists of the latest query, as an index in the 32-bit views of the heap. */
  protected readonly answer = native.bp_hits_lists(this.results) >> 2;

  /** @internal For boxes and spheres. */
  protected askRegions(question: Question, shapes: unknown, radii: unknown, options: RegionOptions): void {
    checkKeys('options', options, question.keys);
    const { sort = true, scope, skip, count } = options;
    const isSphere = question.shape === BP_SHAPE_SPHERE;
    const isPlain = scope === undefined && skip === undefined && count === undefined && typeof sort === 'boolean'
      && (!isSphere || typeof radii === 'number');
    if (!isPlain || !putSingle(question.name, shapes, question.form, this.axes)) {
      this.ask(question, shapes, undefined, radii, 0, options);
      return;
    }
    if (isSphere) heap.f64[(SINGLE + BESIDE_ROW) >> 3] = radii as number;
    const status = native.glue_query_one(this.object, this.results, question.shape, sort ? 0 : BP_UNORDERED, SINGLE);
    if (status !== BP_OK) throw blame(question, status, this.results);
  }

  /** @internal maxHits is 0 for all. */
  protected ask(question: Question, shapes: unknown, directions: unknown, limits: unknown, maxHits: number,
    options: AnyOptions): void {
    const top = borrowed;
    try {
      if (this.choice !== 'made') this.followQuestion(question, shapes, directions);
      checkKeys('options', options, question.keys);
      const { scope, skip, halfExtents, depth } = options;
      const flags = question.flags | (options === NO_OPTIONS ? 0 : flagsOf(options));
      const most = checkCount('count', options.count);
      let { shape } = question;
      let rows = readShapes(question, shapes, this.axes, most);
      let detail = depth === undefined ? 0 : checkChoice('depth', depth, DEPTHS);
      if (shape === BP_SHAPE_PLANES) {
        if (rows.rows > BP_MAX_PLANES) throw badValue('planes', `expected at most ${BP_MAX_PLANES}, not ${rows.rows}`);
        detail = rows.rows;
        rows.rows = 1;
      }
      const isCast = shape === BP_SHAPE_RAY || shape === BP_SHAPE_BOX_CAST;
      const toward = isCast ? readDoubles('directions', directions, POINT, this.axes, most) : NONE;
      const count = isCast && rows.rows === 1 ? toward.rows : rows.rows;
      if (isCast) stepThrough('directions', toward.rows, count);
      if (question.isSingle || most !== ALL) checkRowCount(question.name, count, question.isSingle ? 1 : most);
      if (halfExtents !== undefined) {
        rows = boxesAround(rows, halfExtents, count);
        shape = BP_SHAPE_BOX_CAST;
      }
      const hasLimits = limits !== undefined || shape === BP_SHAPE_SPHERE;
      const reach = hasLimits ? readNumbers(question.limitName, limits, 1, most) : NONE;
      if (hasLimits) stepThrough(question.limitName, reach.rows, count);
      const scopes = scope === undefined ? NONE : readScopes(scope, count, most);
      const skipped = skip === undefined ? NONE : readSkip(skip, count, most);
      const asked = shape === BP_SHAPE_PLANES && detail === 0 ? NONE : rows;
      const status = native.glue_query(this.object, this.results, shape, flags, detail, count, maxHits,
        asked.address, asked.rows, toward.address, toward.rows, reach.address, reach.rows, scopes.address, scopes.rows,
        skipped.address, flags & BP_SKIP_BY_ROW ? skipped.width : skipped.rows);
      if (status !== BP_OK) throw blame(question, status, this.results);
    } finally {
      giveBack(top);
    }
  }

  /** @internal */
  private followQuestion({ shape, name, form }: Question, shapes: unknown, directions: unknown): void {
    if (shape === BP_SHAPE_FRUSTUM) return;
    if (directions !== undefined && isList(shapes) && shapes.length === 0) this.follow(name, POINT, directions, 1);
    else this.follow(name, form, shapes, 1);
  }
}

function blame({ name, limitName }: Question, status: Status, hits: Address): RangeError {
  const failure = failureOf(status, native.bp_hits_error, hits);
  native.bp_hits_trim(hits);
  return failure.blame(failure.among([['directions', /direction/], [limitName, /limit|radius/]]) ?? name);
}
