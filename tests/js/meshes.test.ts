import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PairList, meshCandidates, meshEdges, meshPairs, type MeshKind } from 'broadphase';
import { meet, pairsBetween, randomPoint, rowsOf, seeded, sorted, times, type Random } from './support.js';

const KINDS: MeshKind[] = ['vertex-face', 'edge-edge', 'face-face', 'vertex-edge', 'edge-face'];

function randomMesh(random: Random, dimensions: number) {
  const start = times(40, () => randomPoint(random, dimensions, 8));
  const end = start.map((vertex) => vertex.map((value) => value + Math.floor(random(-4, 4)) / 8));
  const faces = times(38, (face) => [face, face + 1, face + 2]);
  const edges = rowsOf(sorted([...times(39, (v) => [v, v + 1]), ...times(38, (v) => [v, v + 2])]));
  return { start, end, faces, edges };
}

function elementsOf({ start, end, faces, edges }: ReturnType<typeof randomMesh>, name: string) {
  return ({ face: faces, edge: edges }[name] ?? start.map((_, vertex) => [vertex])).map((vertices) => {
    const bound = (pick: typeof Math.min) =>
      start[0].map((_, axis) => pick(...vertices.flatMap((vertex) => [start[vertex][axis], end[vertex][axis]])));
    return { vertices, box: [...bound(Math.min), ...bound(Math.max)] };
  });
}

for (const dimensions of [2, 3] as const) {
  const random = seeded(dimensions);
  const [mesh, other] = times(2, () => randomMesh(random, dimensions));

  test(`every kind matches brute force in ${dimensions} dimensions`, () => {
    assert.deepEqual(rowsOf(meshEdges(mesh.faces)), mesh.edges);
    const flat = {
      start: Float32Array.from(mesh.start.flat()), end: mesh.end.flat(), faces: Uint16Array.from(mesh.faces.flat()),
    };
    for (const kind of KINDS) {
      const [first, second] = kind.split('-');
      const within = pairsBetween(elementsOf(mesh, first), elementsOf(mesh, second), (a, b, i, j) =>
        (first !== second || i < j) && meet(a.box, b.box, 0.25) && !a.vertices.some((v) => b.vertices.includes(v)));
      assert(within.length > 0);
      assert.deepEqual(meshPairs(kind, mesh, { margin: 0.125 }), within);
      assert.deepEqual(meshPairs(kind, flat, { margin: 0.125, dimensions }), within);
      assert.deepEqual(meshPairs(kind, mesh, { other }),
        pairsBetween(elementsOf(mesh, first), elementsOf(other, second), (a, b) => meet(a.box, b.box)));
    }
  });

  test(`a cloth's candidates are two of the kinds, and follow filters, in ${dimensions} dimensions`, () => {
    const expected = { vertexFace: meshPairs('vertex-face', mesh), edgeEdge: meshPairs('edge-edge', mesh) };
    assert.deepEqual(meshCandidates(mesh), expected);
    const lists = { vertexFace: new PairList(), edgeEdge: new PairList() };
    meshCandidates({ ...mesh, edgeFilters: { static: true } }, {}, lists);
    assert.deepEqual([[...lists.vertexFace], lists.edgeEdge.count], [rowsOf(expected.vertexFace), 0]);
    assert.equal(meshPairs('vertex-face', { ...mesh, vertexFilters: { mask: 2 } }).length, 0);
    assert.equal(meshPairs('vertex-face', { ...mesh, faceFilters: { mask: 2 } }).length, 0);
  });
}
