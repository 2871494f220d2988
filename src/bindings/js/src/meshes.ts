/** Searches for the collision candidates of meshes. */
import type { Suspects } from './errors.js';
import { namesOf, readFilters } from './filters.js';
import { POINT, dimensionsOf, typeOfArray } from './forms.js';
import { checkRowCount, readDoubles, readExact, readIds } from './input.js';
import type { PairList } from './lists.js';
import { BP_OK, heap, native, type Address } from './native.js';
import { NO_OPTIONS, checkChoice, checkKeys } from './options.js';
import { checkTwoLists, takeSet } from './output.js';
import { borrowStruct, borrows } from './scratch.js';
import { sharedSweep, trimIfLarge } from './sweep.js';
import { NO_ID, type Dimensions, type Filters, type Points, type Result, type Rows, type Words } from './types.js';

/** Vertex numbers: one flat array, or a row for each edge or face. */
export type Indices = Rows | PairList;

/** A mesh during one step. A vertex's box spans its start and its end, and an edge's or a face's box its vertices'. */
export interface Mesh {
  /** Where each vertex is when the step begins. */
  start: Points;
  /** Where each is when it ends; by default the same. */
  end?: Points;
  /** Triangles. Rods and outlines have only edges. */
  faces?: Rows;
  /** By default `meshEdges(faces)`, found anew in each call. */
  edges?: Indices;
  vertexFilters?: Filters;
  edgeFilters?: Filters;
  faceFilters?: Filters;
}

/** What the i and the j of a pair are. 'edge-face' finds where a mesh crosses itself. */
export type MeshKind = 'vertex-face' | 'edge-edge' | 'face-face' | 'vertex-edge' | 'edge-face';

export interface MeshOptions {
  /** A flat array of vertices needs them. */
  dimensions?: Dimensions;
  /** A second mesh. In each pair, i is then of the first and j of this one. */
  other?: Mesh;
  /** Grows every box by so much on each side. */
  margin?: number;
  /** False gives the same pairs sooner, in any order. */
  sort?: boolean;
}

export interface MeshCandidates<Pairs = Words> {
  vertexFace: Pairs;
  edgeEdge: Pairs;
}

const KINDS: readonly MeshKind[] = ['vertex-face', 'edge-edge', 'face-face', 'vertex-edge', 'edge-face'];
const KINDS_IN_C = [0, 1, 2, 4, 5];
const ELEMENTS = KINDS.map((kind) => kind.split('-'));
const MESH_KEYS = ['start', 'end', 'faces', 'edges', 'vertexFilters', 'edgeFilters', 'faceFilters'];
const OPTION_KEYS = ['dimensions', 'other', 'margin', 'sort'];
const CANDIDATE_KEYS = ['dimensions', 'margin', 'sort'];
const MESH = {
  bytes: 60, type: 1, dimensions: 2, start: 4, end: 5, vertexCount: 7, edges: 8, faces: 10, vertexFilters: 12,
  edgeFilters: 13, faceFilters: 14,
};
const SUSPECTS: Suspects = [['edges', /^an edge/], ['faces', /^a face/]];

function namesFor(whole: string) {
  return {
    whole, start: `${whole}.start`, end: `${whole}.end`, edges: `${whole}.edges`, faces: `${whole}.faces`,
    vertexFilters: namesOf(`${whole}.vertexFilters`), edgeFilters: namesOf(`${whole}.edgeFilters`),
    faceFilters: namesOf(`${whole}.faceFilters`),
  };
}
const FIRST = namesFor('mesh');
const SECOND = namesFor('other');

function setWord(at: number, value: number): void {
  heap.u32[at] = value;
}

/** The count follows the array in a bp_mesh. */
function describeIndices(at: number, name: string, indices: unknown, width: number) {
  const block = readIds(name, indices, width);
  setWord(at, block.address);
  setWord(at + 1, block.rows);
  return block;
}

/** A bp_mesh, with those of its elements that the search pairs. */
function describeMesh(names: typeof FIRST, mesh: Mesh, dimensions: number, element: string, also = element): Address {
  const { start, end, faces } = mesh;
  const read = end === undefined || typeOfArray(start) === typeOfArray(end) ? readExact : readDoubles;
  const vertices = read(names.start, start, POINT, dimensions);
  const struct = borrowStruct(MESH.bytes);
  setWord(struct + MESH.type, vertices.type);
  setWord(struct + MESH.dimensions, dimensions);
  setWord(struct + MESH.start, vertices.address);
  setWord(struct + MESH.vertexCount, vertices.rows);
  if (end !== undefined) {
    const { address, rows } = read(names.end, end, POINT, dimensions);
    checkRowCount(names.end, rows, vertices.rows);
    setWord(struct + MESH.end, address);
  }
  setWord(struct + MESH.vertexFilters, readFilters(names.vertexFilters, mesh.vertexFilters, vertices));
  if (element === 'edge' || also === 'edge') {
    const edges = describeIndices(struct + MESH.edges, names.edges, mesh.edges ?? (faces && meshEdges(faces)), 2);
    setWord(struct + MESH.edgeFilters, readFilters(names.edgeFilters, mesh.edgeFilters, edges));
  }
  if (element === 'face' || also === 'face') {
    const triangles = describeIndices(struct + MESH.faces, names.faces, faces, 3);
    setWord(struct + MESH.faceFilters, readFilters(names.faceFilters, mesh.faceFilters, triangles));
  }
  return struct << 2;
}

function takeFound<Out extends PairList | undefined>(out?: Out): Result<Out, Words> {
  const found = takeSet(sharedSweep().results, out);
  trimIfLarge(found);
  return found;
}

const findPairs = borrows((kind: MeshKind, mesh: Mesh, options: MeshOptions): void => {
  const sweep = sharedSweep();
  const { other, margin = 0, sort = true } = options;
  const number = checkChoice('kind', kind, KINDS);
  const elements = ELEMENTS[number];
  checkKeys('mesh', mesh, MESH_KEYS);
  if (other !== undefined) checkKeys('other', other, MESH_KEYS);
  const dimensions = dimensionsOf(options.dimensions, POINT, FIRST.start, mesh.start, other?.start) ?? 3;
  const first = describeMesh(FIRST, mesh, dimensions, elements[0], elements[other ? 0 : 1]);
  const second = other ? describeMesh(SECOND, other, dimensions, elements[1]) : 0;
  const sap = sweep.settle(sort, margin);
  const status = native.bp_sap_find_mesh(sap, first, second, KINDS_IN_C[number], sweep.results);
  if (status === BP_OK) return;
  const failure = sweep.fail(status);
  const { whole } = failure.problem.includes('second') ? SECOND : FIRST;
  const part = failure.among(SUSPECTS);
  throw failure.blame(part === undefined ? whole : `${whole}.${part}`);
});

const findEdges = borrows((faces: Rows): void => {
  const sweep = sharedSweep();
  const struct = borrowStruct(MESH.bytes);
  describeIndices(struct + MESH.faces, 'faces', faces, 3);
  setWord(struct + MESH.vertexCount, NO_ID);
  const status = native.bp_sap_find_edges(sweep.settle(true, 0), struct << 2, sweep.results);
  if (status !== BP_OK) throw sweep.fail(status).blame('faces');
});

/** The distinct edges of some triangles, as low, high, low, high, … and sorted. */
export function meshEdges<Out extends PairList | undefined = undefined>(faces: Rows, out?: Out): Result<Out, Words> {
  findEdges(faces);
  return takeFound(out);
}

/** The pairs of one kind whose boxes overlap, as row numbers, less those that share a vertex. */
export function meshPairs<Out extends PairList | undefined = undefined>(
  kind: MeshKind, mesh: Mesh, options: MeshOptions = NO_OPTIONS, out?: Out,
): Result<Out, Words> {
  checkKeys('options', options, OPTION_KEYS);
  findPairs(kind, mesh, options);
  return takeFound(out);
}

/** The two kinds of pair that a cloth's continuous collision test needs. */
export function meshCandidates<Out extends MeshCandidates<PairList> | undefined = undefined>(
  mesh: Mesh, options: Omit<MeshOptions, 'other'> = NO_OPTIONS, out?: Out,
): Result<Out, MeshCandidates> {
  checkKeys('options', options, CANDIDATE_KEYS);
  checkTwoLists(out, out?.vertexFace, out?.edgeEdge, 'vertexFace, edgeEdge');
  const vertexFace = meshPairs('vertex-face', mesh, options, out?.vertexFace);
  const edgeEdge = meshPairs('edge-edge', mesh, options, out?.edgeEdge);
  return (out ?? { vertexFace, edgeEdge }) as Result<Out, MeshCandidates>;
}
