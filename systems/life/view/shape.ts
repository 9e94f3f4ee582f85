import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { along, cross, distance, normalize, scale, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';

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

/** A strand as one triangle, or as a kite if it swells on the way. It keeps its area and its mean colour. */
function tapered(sections: readonly Section[]): Section[] {
  const [first, last] = [sections[0], sections.at(-1)!];
  const widest = sections.length > 3 ? sections.reduce((a, b) => (b[1] > a[1] ? b : a)) : first;
  const mean = (read: (section: Section) => number) =>
    sections.slice(1).reduce((sum, each, n) => sum + read(each) + read(sections[n]), 0) / (2 * sections.length - 2);
  const paint = widest[2].map((_, channel) => mean((each) => each[2][channel])) as unknown as Paint;
  const rest: Section[] = [
    [widest[0], 2 * mean((each) => each[1]), widest === first ? paint : widest[2]],
    [last[0], 0, last[2]],
  ];
  return widest === first ? rest : [[first[0], 0, first[2]], ...rest];
}

/** Seen from all round, a flat strand must be this much wider than a three-sided one to cover as much. */
const FLAT_WIDENING = 1.3;
/** And a tube with half its sides. */
const COARSE_WIDENING = 1.15;

/**
 * A small model, built of sheets of vertices. It is drawn from both sides, so winding does not matter.
 * A coarse one, for far off, takes the same calls and makes a fraction of the triangles.
 */
export class Shape {
  readonly positions: number[] = [];
  readonly paints: number[] = [];
  readonly indices: number[] = [];

  constructor(readonly isCoarse = false) {}

  private triangle(...corners: [number, number, number]): void {
    const [a, b, c] = corners.map(
      (corner) => this.positions.slice(3 * corner, 3 * corner + 3) as unknown as ReadonlyVec3,
    );
    if (Math.min(distance(a, b), distance(b, c), distance(c, a)) > 1e-6) this.indices.push(...corners);
  }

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
        this.triangle(left - width, right - width, right);
        this.triangle(left - width, right, left);
      }
    }
    return this;
  }

  tube(sides: number, sections: readonly Section[]): this {
    const axis = normalize(subtract(sections.at(-1)![0], sections[0][0]));
    const across = normalize(cross(axis, [0.31, 0.05, 0.95]));
    const through = cross(axis, across);
    const widened = (by: number) => sections.map(([middle, radius, paint]): Section => [middle, by * radius, paint]);
    // Strands that stand side by side face different ways.
    const facing = this.positions.length;
    if (this.isCoarse && sides === 3)
      return this.blade(along(scale(across, Math.cos(facing)), through, Math.sin(facing)), widened(FLAT_WIDENING));
    if (this.isCoarse) [sides, sections] = [Math.ceil(sides / 2), widened(COARSE_WIDENING)];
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
      (this.isCoarse ? tapered(sections) : sections).map(([middle, radius, paint]) =>
        [-radius, radius].map((side) => [along(middle, across, side), paint]),
      ),
    );
  }

  normals(): number[] {
    const normals: number[] = [];
    VertexData.ComputeNormals(this.positions, this.indices, normals);
    return normals;
  }
}
