/**
 * Derives the triangles for any pattern of solid corners in a polyhedral cell.
 *
 * Each face is walked in one direction, and every run of solid corners gives a directed segment from the edge where
 * it starts to the edge where it ends. The segments chain into loops, and each loop is triangulated. A face's segments
 * depend on that face alone, so two cells that share it agree, and diagonal solid corners stay apart.
 */

export interface Cell {
  /** The two corners of each edge. */
  readonly edges: readonly (readonly [number, number])[];
  /** For each face, its corners and the edge that leaves each of them. */
  readonly faces: readonly { readonly corners: readonly number[]; readonly edges: readonly number[] }[];
  /** For each edge, a bit for each of the two faces that it borders. */
  readonly facesOfEdge: readonly number[];
}

/** `cornerLoops` lists each face's corners counter-clockwise as seen from outside the cell; at most 32 faces. */
export function defineCell(cornerLoops: readonly (readonly number[])[]): Cell {
  const edges: [number, number][] = [];
  const facesOfEdge: number[] = [];
  const faces = cornerLoops.map((corners, face) => ({
    corners,
    edges: corners.map((from, side) => {
      const to = corners[(side + 1) % corners.length];
      // The other face on this edge walks it the opposite way.
      let edge = edges.findIndex(([start, end]) => start === to && end === from);
      if (edge < 0) edge = edges.push([from, to]) - 1;
      facesOfEdge[edge] = (facesOfEdge[edge] ?? 0) | (1 << face);
      return edge;
    }),
  }));
  return { edges, faces, facesOfEdge };
}

/** Three edges a triangle, counter-clockwise seen from outside the rock. Bit n of `solidCorners` is corner n. */
export function caseTriangles(cell: Cell, solidCorners: number): number[] {
  const nextEdge = faceSegments(cell, solidCorners);
  const triangles: number[] = [];
  for (let first = 0; first < nextEdge.length; first++) {
    if (nextEdge[first] === NONE) continue;
    const loop = takeLoop(nextEdge, first);
    if (!triangulate(cell, loop, 0, loop.length - 1, triangles)) {
      throw new Error(`case ${solidCorners}: every triangulation of edges ${loop.join(', ')} has a diagonal in a face`);
    }
  }
  return triangles;
}

const NONE = -1;

/** For each edge, where the segment that starts on it ends. */
function faceSegments(cell: Cell, solidCorners: number): number[] {
  const nextEdge = new Array<number>(cell.edges.length).fill(NONE);
  for (let face = 0; face < cell.faces.length; face++) {
    const { corners, edges } = cell.faces[face];
    const sides = corners.length;
    for (let side = 0; side < sides; side++) {
      if ((solidCorners >> corners[side]) & 1) continue;
      let runEnd = side;
      while ((solidCorners >> corners[(runEnd + 1) % sides]) & 1) runEnd++;
      if (runEnd > side) nextEdge[edges[side]] = edges[runEnd % sides];
    }
  }
  return nextEdge;
}

function takeLoop(nextEdge: number[], first: number): number[] {
  const loop: number[] = [];
  for (let edge = first; nextEdge[edge] !== NONE;) {
    loop.push(edge);
    const next = nextEdge[edge];
    nextEdge[edge] = NONE;
    edge = next;
  }
  return loop;
}

/**
 * Appends triangles for the polygon `loop[from..to]`, or reports that there are none. No diagonal may lie in a face:
 * the neighbouring cell could use it too, and four triangles would meet along it.
 */
function triangulate(cell: Cell, loop: number[], from: number, to: number, triangles: number[]): boolean {
  if (to - from === 1) return true;
  const isDiagonal = to - from < loop.length - 1;
  if (isDiagonal && cell.facesOfEdge[loop[from]] & cell.facesOfEdge[loop[to]]) return false;
  const lengthBefore = triangles.length;
  for (let apex = from + 1; apex < to; apex++) {
    if (triangulate(cell, loop, from, apex, triangles) && triangulate(cell, loop, apex, to, triangles)) {
      triangles.push(loop[from], loop[apex], loop[to]);
      return true;
    }
    triangles.length = lengthBefore;
  }
  return false;
}
