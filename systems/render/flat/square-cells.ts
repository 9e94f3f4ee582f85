// Marching squares drawn by instancing: the GPU gets one byte a cell, its case, and makes the triangles from that.
import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { refuse } from '../../../src/validation/parse.js';

const CASES = 16;

/** How the solid part of each cell is filled. */
export interface SquareStyle {
  /** `#RRGGBB`. */
  readonly colour: string;
  /** From 0 to 1; default 1. */
  readonly opacity?: number;
  /** A colour for each of the 16 cases, in place of `colour`. */
  readonly caseColours?: readonly string[];
}

/** A grid of marching-squares cases, drawn as instances in one draw call. */
export interface SquareCells {
  /** In the plane z = 0, seen from both sides. Cell (i, j) reaches from (i, j) to (i + 1, j + 1). */
  readonly mesh: Mesh;
  /** A case for each cell, in rows of `columns` from the bottom. The array is copied. */
  setCases(cases: Uint8Array, columns: number): void;
  /** Replaces the whole style, and keeps the cases. */
  setStyle(style: SquareStyle): void;
  /** Frees the mesh and its material. */
  dispose(): void;
}

/** Debug colours. Hues step by 7 sixteenths, so that cases one corner apart look unlike. */
export const CASE_COLOURS: readonly string[] = Array.from({ length: CASES }, (_, mask) =>
  Color3.FromHSV((((mask * 7) % CASES) * 360) / CASES, 0.6, 0.95).toHexString(),
);

/**
 * Every case is a choice among eight triangles: the tip of each corner, and the quarter of the middle diamond behind
 * it. A vertex is x, y and its triangle's number: the corner in bit order, plus 4 for a quarter of the diamond.
 */
const TRIANGLES = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
].flatMap(([x, y], corner) => [
  ...[x, y, corner, 0.5, y, corner, x, 0.5, corner],
  ...[0.5, 0.5, corner + 4, 0.5, y, corner + 4, x, 0.5, corner + 4],
]);

const vertexSource = /* glsl */ `
attribute vec3 position;
attribute float squareCase;
uniform mat4 world;
uniform mat4 viewProjection;
uniform int columns;
uniform vec4 fills[${CASES}];
varying vec4 fill;

void main() {
  int mask = int(squareCase) & 15;
  int triangle = int(position.z);
  // Turned so that this triangle's corner is bit 0, and the corners beside it are bits 1 and 3.
  int turned = ((mask | (mask << 4)) >> (triangle & 3)) & 15;
  bool isSolid = (turned & 1) != 0;
  // The middle fills behind a corner with a solid neighbour, so diagonal corners stay apart, and behind a lone gap.
  bool isDrawn = triangle < 4 ? isSolid : (isSolid && (turned & 10) != 0) || turned == 14;
  vec2 cell = vec2(gl_InstanceID % columns, gl_InstanceID / columns);
  fill = fills[mask];
  gl_Position = viewProjection * world * vec4(cell + (isDrawn ? position.xy : vec2(0.0)), 0.0, 1.0);
}`;

const fragmentSource = /* glsl */ `
varying vec4 fill;

void main() {
  gl_FragColor = fill;
}`;

/** A grid of midpoint marching squares in one draw call. It shows nothing until it is given cases. */
export function createSquareCells(scene: Scene, style: SquareStyle): SquareCells {
  const material = new ShaderMaterial(
    'squareCells',
    scene,
    { vertexSource, fragmentSource },
    { attributes: ['position', 'squareCase'], uniforms: ['world', 'viewProjection', 'columns', 'fills'] },
  );
  material.backFaceCulling = false;

  const mesh = new Mesh('squareCells', scene);
  mesh.setVerticesData('position', TRIANGLES);
  mesh.setIndices(Array.from({ length: TRIANGLES.length / 3 }, (_, vertex) => vertex));
  mesh.material = material;
  // Babylon knows the bounds of one cell only.
  mesh.alwaysSelectAsActiveMesh = true;
  mesh.isPickable = mesh.isVisible = false;

  function setCases(cases: Uint8Array, columns: number): void {
    mesh.isVisible = cases.length > 0;
    if (!mesh.isVisible) return;
    if (!Number.isInteger(columns) || columns < 1 || cases.length % columns !== 0) {
      refuse('setCases', 'columns', columns, `a whole number that divides the ${cases.length} cases`);
    }
    material.setInt('columns', columns);
    // Babylon keeps the array, to restore a lost context from.
    const copy = cases.slice();
    if (cases.length === mesh.forcedInstanceCount) return mesh.getVertexBuffer('squareCase')!.update(copy);
    const layout = { updatable: true, instanced: true, size: 1, stride: 1, type: VertexBuffer.UNSIGNED_BYTE };
    mesh.setVerticesBuffer(new VertexBuffer(scene.getEngine(), copy, 'squareCase', layout));
    mesh.forcedInstanceCount = cases.length;
  }

  function setStyle({ colour, opacity = 1, caseColours }: SquareStyle): void {
    const fillOf = (mask: number) => [...Color3.FromHexString(caseColours?.[mask] ?? colour).asArray(), opacity];
    material.setArray4('fills', Array.from({ length: CASES }, (_, mask) => fillOf(mask)).flat());
    material.alpha = opacity;
  }

  setStyle(style);
  return { mesh, setCases, setStyle, dispose: () => mesh.dispose(false, true) };
}
