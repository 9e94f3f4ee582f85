import { expect, test } from 'vitest';
import { CUBE, MAX_CELL_TRIANGLES } from '../../../src/meshing/case-tables-cube.js';
import { caseTriangles, defineCell, type Cell } from '../../../src/meshing/case-tables.js';

const cubeCases = Array.from({ length: 256 }, (_, solidCorners) => caseTriangles(CUBE, solidCorners));

const crossedEdges = (cell: Cell, solid: number) =>
  cell.edges.flatMap(([from, to], edge) => (((solid >> from) ^ (solid >> to)) & 1 ? [edge] : []));

test('corners 1, 5 and 7 are case 162, with three triangles', () => {
  expect(cubeCases[162]).toHaveLength(9);
});

test('solid corners on a face diagonal stay apart, and empty ones are joined', () => {
  expect(cubeCases[0b00000101]).toHaveLength(2 * 3);
  expect(cubeCases[0b11111010]).toHaveLength(4 * 3);
});

test('no case has more triangles than the mesher has room for', () => {
  expect(Math.max(...cubeCases.map((edges) => edges.length / 3))).toBe(MAX_CELL_TRIANGLES);
});

const tetrahedron = defineCell([
  [0, 2, 1],
  [0, 1, 3],
  [1, 2, 3],
  [0, 3, 2],
]);
const prism = defineCell([
  [0, 2, 1],
  [3, 4, 5],
  [0, 1, 4, 3],
  [1, 2, 5, 4],
  [2, 0, 3, 5],
]);

test.each([
  ['cube', CUBE, 8],
  ['tetrahedron', tetrahedron, 4],
  ['prism', prism, 6],
])('every case of a %s uses exactly the crossed edges, with no triangle in a face', (_, cell, corners) => {
  for (let solid = 0; solid < 1 << corners; solid++) {
    const edges = caseTriangles(cell, solid);
    expect(new Set(edges)).toEqual(new Set(crossedEdges(cell, solid)));
    const faces = edges.map((edge) => cell.facesOfEdge[edge]);
    for (let i = 0; i < faces.length; i += 3) expect(faces[i] & faces[i + 1] & faces[i + 2]).toBe(0);
  }
});
