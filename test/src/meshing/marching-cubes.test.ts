import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  add,
  distance,
  dot,
  length,
  normalize,
  perAxis,
  subtract,
  type ReadonlyVec3,
} from '../../../src/math/vector.js';
import { CUBE, CUBE_CORNERS, CUBE_EDGES } from '../../../src/meshing/case-tables-cube.js';
import { caseTriangles } from '../../../src/meshing/case-tables.js';
import { marchingCubes, type Mesh } from '../../../src/meshing/marching-cubes.js';
import {
  areaVector,
  eulerNumber,
  repeatedTriangles,
  signedVolume,
  surfaceArea,
  triangleCorners,
  unpairedEdges,
  vectorAt,
  weld,
} from '../../support/mesh-checks.js';
import { ball, insideEmptyBorder, sampleGrid, type Density } from './grids.js';

const publicData = process.env.HADAL_PUBLIC_DATA;

const verticesOf = ({ positions, normals }: Mesh) =>
  Array.from({ length: positions.length / 3 }, (_, i) => ({
    position: vectorAt(positions, i),
    normal: vectorAt(normals, i),
  }));

function expectSound(mesh: Mesh): void {
  const welded = weld([mesh]);
  expect(welded.positions).toHaveLength(mesh.positions.length);
  expect(unpairedEdges(welded)).toEqual([]);
  expect(repeatedTriangles(welded)).toBe(0);
  expect(mesh.positions.every(Number.isFinite)).toBe(true);
  expect(verticesOf(mesh).filter(({ normal }) => !(Math.abs(length(normal) - 1) < 1e-6))).toEqual([]);
  if (mesh.indices.length > 0) expect(signedVolume(mesh)).toBeGreaterThan(0);
}

const grids = (value: fc.Arbitrary<number>) =>
  fc
    .tuple(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 5 }))
    .chain((size) => {
      const count = size[0] * size[1] * size[2];
      return fc.tuple(fc.array(value, { minLength: count, maxLength: count }), fc.constant(size));
    });

describe('the surface is closed and has unit normals', () => {
  test('in all 256 cases', () => {
    for (let pattern = 0; pattern < 256; pattern++) {
      const corners = Array.from({ length: 8 }, (_, corner) => ((pattern >> corner) & 1 ? 1 : -1));
      expectSound(marchingCubes(...insideEmptyBorder(corners, [2, 2, 2])));
    }
  });

  test.each([
    ['-1, 0 and 1', [-1, 0, -0, 1]],
    ['extreme values', [-Infinity, -1e300, -3e38, -1, -1e-300, 0, 1e-300, 1, 3e38, 1e300, Infinity]],
  ])('on random grids of %s', (_, values) => {
    const isSound = fc.property(grids(fc.constantFrom(...values)), ([samples, size]) =>
      expectSound(marchingCubes(...insideEmptyBorder(samples, size))),
    );
    fc.assert(isSound, { seed: 1, numRuns: 60 });
  });

  test.skipIf(!publicData)('on published hard cells', () => {
    const { cells } = JSON.parse(readFileSync(`${publicData}/cube-cells/cells.json`, 'utf8'));
    expect(Object.keys(cells)).toHaveLength(47);
    for (const name in cells) expectSound(marchingCubes(...insideEmptyBorder(cells[name], [2, 2, 2])));
  });
});

describe('against a cell-by-cell oracle', () => {
  /** Each triangle as the midpoints of its edges. */
  function slowTriangles(samples: number[], size: ReadonlyVec3, iso: number, padding: number): string[] {
    const isRock = ([x, y, z]: ReadonlyVec3) =>
      samples[x + padding + size[0] * (y + padding + size[1] * (z + padding))] >= iso;
    const triangles: string[] = [];
    const cells = perAxis((axis) => Math.max(0, size[axis] - 1 - 2 * padding));
    sampleGrid(cells, (...cell) => {
      const solid = CUBE_CORNERS.reduce((sum, corner, n) => sum + (isRock(add(cell, corner)) ? 1 << n : 0), 0);
      const points = caseTriangles(CUBE, solid).map((edge) =>
        perAxis((axis) => cell[axis] + CUBE_EDGES[edge].start[axis] + (axis === CUBE_EDGES[edge].axis ? 0.5 : 0)),
      );
      while (points.length > 0) triangles.push(points.splice(0, 3).join(' '));
      return solid;
    });
    return triangles.sort();
  }

  function expectSameTriangles(samples: number[], size: ReadonlyVec3, iso: number, padding: number): void {
    const mesh = marchingCubes(samples, size, { iso, padding, vertices: 'midpoint' });
    const triangles = triangleCorners(mesh).map((corners) => corners.join(' '));
    expect(triangles.sort()).toEqual(slowTriangles(samples, size, iso, padding));
    expect(new Set(mesh.indices).size).toBe(mesh.positions.length / 3);
  }

  test('small grids of any shape, level and padding agree', () => {
    const level = fc.integer({ min: -2, max: 2 });
    const agrees = fc.property(grids(level), level, fc.nat(1), ([samples, size], iso, padding) =>
      expectSameTriangles(samples, size, iso, padding),
    );
    fc.assert(agrees, { seed: 2, numRuns: 150 });
  });

  test('lone specks in wide, otherwise uniform grids are all found', () => {
    const sizes = fc.tuple(fc.integer({ min: 2, max: 140 }), fc.integer({ min: 2, max: 50 }), fc.constant(4));
    const agrees = fc.property(
      sizes,
      fc.array(fc.nat(1e6)),
      fc.constantFrom(-1, 1),
      fc.nat(1),
      (size, specks, fill, padding) => {
        const samples = sampleGrid(size, () => fill);
        for (const speck of specks) samples[speck % samples.length] = -fill;
        expectSameTriangles(samples, size, 0, padding);
      },
    );
    fc.assert(agrees, { seed: 3, numRuns: 60 });
  });

  test.each<[ReadonlyVec3]>([[[31, 5, 4]], [[32, 5, 4]], [[33, 5, 4]], [[65, 4, 5]], [[70, 70, 2]], [[4200, 2, 2]]])(
    'a busy grid of %j agrees',
    (size) =>
      expectSameTriangles(
        sampleGrid(size, (x, y, z) => Math.sin(x * x + 3 * y * y + 5 * z)),
        size,
        0.1,
        0,
      ),
  );
});

describe('geometry', () => {
  const size = [27, 25, 26] as const;
  const centre = [13.2, 12.1, 12.4] as const;
  const sphere = sampleGrid(size, ball(10, centre));

  test('a sphere has its analytic volume, area, radius and normals', () => {
    const mesh = marchingCubes(sphere, size);
    expect(eulerNumber(mesh)).toBe(2);
    expect(Math.abs(signedVolume(mesh) / ((4 / 3) * Math.PI * 1000) - 1)).toBeLessThan(0.01);
    expect(Math.abs(surfaceArea(mesh) / (4 * Math.PI * 100) - 1)).toBeLessThan(0.01);
    for (const { position, normal } of verticesOf(mesh)) {
      expect(Math.abs(distance(position, centre) - 10)).toBeLessThan(0.02);
      expect(distance(normal, normalize(subtract(position, centre)))).toBeLessThan(0.01);
    }
  });

  test('faceted triangles carry their own normals, which face outward', () => {
    const mesh = marchingCubes(sphere, size, { shading: 'faceted' });
    expect(triangleCorners(mesh)).toEqual(triangleCorners(marchingCubes(sphere, size)));
    triangleCorners(mesh).forEach((corners, triangle) => {
      const normal = normalize(areaVector(corners));
      expect(dot(normal, subtract(corners[0], centre))).toBeGreaterThan(0);
      for (let i = 0; i < 3; i++) expect(distance(vectorAt(mesh.normals, 3 * triangle + i), normal)).toBeLessThan(1e-6);
    });
  });

  test.each<[string, Density, ReadonlyVec3]>([
    ['level, through samples', (_x, y) => 2 - y, [0, 1, 0]],
    ['tilted', (x, y, z) => 9.5 - x - 2 * y - 3 * z, normalize([1, 2, 3])],
  ])('a plane (%s) is exact up to the border', (_, density, expected) => {
    const vertices = verticesOf(marchingCubes(sampleGrid([6, 5, 4], density), [6, 5, 4]));
    expect(vertices.length).toBeGreaterThan(20);
    for (const { position, normal } of vertices) {
      expect(Math.abs(density(...position))).toBeLessThan(0.0005);
      expect(distance(normal, expected)).toBeLessThan(1e-6);
    }
  });

  test('normals leave a wall one sample thick on both sides', () => {
    const walls = sampleGrid([7, 3, 3], (x) => (x % 2 ? 1 : -1));
    for (const { position, normal } of verticesOf(marchingCubes(walls, [7, 3, 3]))) {
      expect(distance(normal, [Math.floor(position[0]) % 2 ? 1 : -1, 0, 0])).toBe(0);
    }
  });

  test('eight chunks around a sphere share positions and normals, and close it', () => {
    const chunks = CUBE_CORNERS.map((corner) => {
      const origin = perAxis((axis) => 32 * (corner[axis] - 1));
      const density = ball(5, subtract([1, 1, 1], origin));
      const samples = sampleGrid([35, 35, 35], (...at) => Math.max(-32767, Math.min(32767, 8192 * density(...at))));
      return { origin, ...marchingCubes(Int16Array.from(samples), [35, 35, 35], { padding: 1 }) };
    });
    const welded = weld(chunks);
    expect(unpairedEdges(welded)).toEqual([]);
    expect(eulerNumber(welded)).toBe(2);
    const placesWithNormals = chunks.flatMap((chunk) =>
      verticesOf(chunk).map(({ position, normal }) => `${add(position, chunk.origin)} ${normal}`),
    );
    expect(new Set(placesWithNormals).size).toBe(welded.positions.length / 3);
  });

  test('a level far from zero keeps the precision of its samples', () => {
    const mesh = marchingCubes(
      sampleGrid([2, 2, 2], (x) => 1e9 + x),
      [2, 2, 2],
      { iso: 1e9 + 0.25 },
    );
    expect(verticesOf(mesh).map(({ position }) => position[0])).toEqual([0.25, 0.25, 0.25, 0.25]);
  });
});
