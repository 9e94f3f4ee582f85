import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { along, cross, normalize, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';

/** Linear red, green and blue, and how much the surface glows. */
export type Paint = readonly [number, number, number, number];

export const paintOf = (colour: number, glow = 0): Paint => [
  ((colour >> 16) / 255) ** 2,
  (((colour >> 8) & 255) / 255) ** 2,
  ((colour & 255) / 255) ** 2,
  glow,
];

export const grey = (shade: number, glow = 0): Paint => [shade, shade, shade, glow];

/** One cross-section of a tube or a blade. */
export type Section = readonly [middle: ReadonlyVec3, radius: number, paint: Paint];

/** A small model, built of sheets of vertices. It is drawn from both sides, so winding does not matter. */
export class Shape {
  readonly positions: number[] = [];
  readonly paints: number[] = [];
  readonly indices: number[] = [];

  /** Joins each row to the next; and, if `isClosed`, each row's last vertex to its first. */
  sheet(rows: readonly (readonly (readonly [ReadonlyVec3, Paint])[])[], isClosed = false): this {
    const [first, width] = [this.positions.length / 3, rows[0].length];
    for (const [point, paint] of rows.flat()) {
      this.positions.push(...point);
      this.paints.push(...paint);
    }
    for (let row = 1; row < rows.length; row++) {
      for (let n = isClosed ? 0 : 1; n < width; n++) {
        const [right, left] = [first + row * width + n, first + row * width + ((n + width - 1) % width)];
        this.indices.push(left - width, right - width, right, left - width, right, left);
      }
    }
    return this;
  }

  tube(sides: number, sections: readonly Section[]): this {
    const axis = normalize(subtract(sections.at(-1)![0], sections[0][0]));
    const across = normalize(cross(axis, [0.31, 0.05, 0.95]));
    const through = cross(axis, across);
    const ring = ([middle, radius, paint]: Section) =>
      Array.from({ length: sides }, (_, n) => {
        const angle = (2 * Math.PI * n) / sides;
        return [
          along(along(middle, across, radius * Math.cos(angle)), through, radius * Math.sin(angle)),
          paint,
        ] as const;
      });
    return this.sheet(sections.map(ring), true);
  }

  blade(across: ReadonlyVec3, sections: readonly Section[]): this {
    return this.sheet(
      sections.map(([middle, radius, paint]) => [-radius, radius].map((side) => [along(middle, across, side), paint])),
    );
  }

  normals(): number[] {
    const normals: number[] = [];
    VertexData.ComputeNormals(this.positions, this.indices, normals);
    return normals;
  }
}
