// Sorts loose triangles into shells: each welded, wound outward, and with its holes capped.
import { boundsOf } from '../../math/box.js';
import { add, cross, length, perAxis, scale, subtract, type Vec3 } from '../../math/vector.js';
import type { TriangleModel } from '../files/model.js';

/** Corners closer than this share of the model's length are one vertex. */
const WELD_SHARE = 1 / (1 << 20);
/** A shell whose holes are larger than this share of its area is a sheet. A box without its lid has 1/5; a bowl, 1/2. */
const MOST_HOLE_SHARE = 0.35;
/** A shell is wound one way if no more than this share of its area is wound the other. */
const MOST_STRAY_SHARE = 0.1;

/** In place of a shell's number, for a triangle of a sheet, which encloses nothing by itself. */
export const SHEET = -1;

export interface Shell {
  readonly volume: number;
  readonly area: number;
  /** How the file wound it: 1 outward, -1 inward, 0 both ways. */
  readonly facing: number;
}

export interface ShellMesh extends TriangleModel {
  /** For each triangle, a place in `shells`, or `SHEET`. */
  readonly shellOf: Int32Array;
  readonly shells: readonly Shell[];
}

/** Gives a function that numbers triples of integers from 0, in the order that it first meets them. */
function createNumbering(most: number): (a: number, b: number, c: number) => number {
  const shift = Math.clz32(most + (most >> 1) + 1);
  const slots = new Int32Array(1 << (32 - shift)).fill(-1);
  const keys = new Int32Array(3 * most);
  let count = 0;
  return (a, b, c) => {
    let slot = Math.imul(Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b) ^ c, 0xc2b2ae35) >>> shift;
    for (; slots[slot] >= 0; slot = (slot + 1) & (slots.length - 1)) {
      const at = 3 * slots[slot];
      if (keys[at] === a && keys[at + 1] === b && keys[at + 2] === c) return slots[slot];
    }
    keys[3 * count] = a;
    keys[3 * count + 1] = b;
    keys[3 * count + 2] = c;
    return (slots[slot] = count++);
  };
}

/** Disjoint sets, in which each member also knows whether it is flipped against its set's root. */
function createSets(count: number) {
  const parents = new Int32Array(count).map((_, n) => n);
  const [flips, sizes] = [new Uint8Array(count), new Int32Array(count).fill(1)];
  /** Afterwards `flips[member]` is against the root. */
  function rootOf(member: number): number {
    const parent = parents[member];
    if (parent === member) return member;
    parents[member] = rootOf(parent);
    flips[member] ^= flips[parent];
    return parents[member];
  }
  function join(a: number, b: number, flip = 0): void {
    const [rootA, rootB] = [rootOf(a), rootOf(b)];
    if (rootA === rootB) return;
    const [small, large] = sizes[rootA] < sizes[rootB] ? [rootA, rootB] : [rootB, rootA];
    flips[small] = flips[a] ^ flips[b] ^ flip;
    parents[small] = large;
    sizes[large] += sizes[small];
  }
  return { rootOf, join, flips };
}

/** Drops the triangles that welding collapses. Positions are measured from the model's low corner. */
function weld({ corners, colours }: TriangleModel) {
  const { min, max } = boundsOf(corners);
  const steps = 1 / (WELD_SHARE * Math.max(...subtract(max, min)));
  const numberOf = createNumbering(corners.length / 3);
  const [positions, vertices, kept] = [
    [] as number[],
    new Int32Array(corners.length / 3),
    new Int32Array(colours.length),
  ];
  let count = 0;
  for (let triangle = 0; triangle < colours.length; triangle++) {
    const first = 3 * count;
    for (let n = 0; n < 3; n++) {
      const at = 9 * triangle + 3 * n;
      const x = corners[at] - min[0],
        y = corners[at + 1] - min[1],
        z = corners[at + 2] - min[2];
      vertices[first + n] = numberOf(Math.round(x * steps), Math.round(y * steps), Math.round(z * steps));
      if (3 * vertices[first + n] === positions.length) positions.push(x, y, z);
    }
    const a = vertices[first],
      b = vertices[first + 1],
      c = vertices[first + 2];
    if (a !== b && b !== c && c !== a) kept[count++] = colours[triangle];
  }
  return { positions, vertices: vertices.subarray(0, 3 * count), colours: kept.subarray(0, count) };
}

const triangleOf = (corner: number): number => (corner / 3) | 0;
const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/**
 * Joins triangles across their edges, and says which must be turned over to agree with their neighbours. `rim` lists
 * the corners whose following edge may border a hole.
 */
function joinTriangles(vertices: Int32Array) {
  const numberOf = createNumbering(vertices.length);
  const wayOf = (corner: number) => (vertices[corner] < vertices[nextCorner(corner)] ? 1 : -1);
  const [edgeOf, firstUse, uses, balance] = [0, 0, 0, 0].map(() => new Int32Array(vertices.length));
  for (let corner = 0; corner < vertices.length; corner++) {
    const a = vertices[corner],
      b = vertices[nextCorner(corner)];
    const edge = (edgeOf[corner] = numberOf(Math.min(a, b), Math.max(a, b), 0));
    if (uses[edge]++ === 0) firstUse[edge] = corner;
    balance[edge] += wayOf(corner);
  }
  const sets = createSets(vertices.length / 3);
  const joinAcross = (corner: number, flip: number) =>
    sets.join(triangleOf(corner), triangleOf(firstUse[edgeOf[corner]]), flip);
  edgeOf.forEach(
    (edge, corner) => uses[edge] === 2 && firstUse[edge] !== corner && joinAcross(corner, Number(balance[edge] !== 0)),
  );
  // Where more than two triangles meet, only a winding that is already right can be trusted.
  edgeOf.forEach((edge, corner) => uses[edge] > 2 && balance[edge] === 0 && joinAcross(corner, 0));

  const rootOf = new Int32Array(vertices.length / 3).map((_, triangle) => sets.rootOf(triangle));
  balance.fill(0);
  edgeOf.forEach((edge, corner) => (balance[edge] += sets.flips[triangleOf(corner)] ? -wayOf(corner) : wayOf(corner)));
  const rim: number[] = [];
  edgeOf.forEach((edge, corner) => (uses[edge] !== 2 || balance[edge] !== 0) && rim.push(corner));
  return { rootOf, flips: sets.flips, rim };
}

/** Closes each hole with a fan from its middle, which it adds to `positions`. A cap belongs to the triangle beside it. */
function capHoles(positions: number[], vertices: Int32Array, { rootOf, flips, rim }: ReturnType<typeof joinTriangles>) {
  const edgeNumber = createNumbering(rim.length);
  const edges: { low: number; high: number; net: number; beside: number }[] = [];
  for (const corner of rim) {
    const [a, b, beside] = [vertices[corner], vertices[nextCorner(corner)], triangleOf(corner)];
    const [low, high] = [Math.min(a, b), Math.max(a, b)];
    (edges[edgeNumber(low, high, rootOf[beside])] ??= { low, high, net: 0, beside }).net +=
      a < b === !flips[beside] ? 1 : -1;
  }
  const open = edges.filter(({ net }) => net !== 0);
  const [endNumber, loops] = [createNumbering(2 * open.length), createSets(2 * open.length)];
  const endOf = (vertex: number, beside: number) => endNumber(vertex, rootOf[beside], 0);
  for (const { low, high, beside } of open) loops.join(endOf(low, beside), endOf(high, beside));
  const holes = new Map<number, typeof open>();
  for (const edge of open) {
    const loop = loops.rootOf(endOf(edge.low, edge.beside));
    if (holes.has(loop)) holes.get(loop)!.push(edge);
    else holes.set(loop, [edge]);
  }

  const pointOf = (vertex: number) => perAxis((axis) => positions[3 * vertex + axis]);
  const caps = { vertices: [] as number[], beside: [] as number[], areas: new Float64Array(rootOf.length) };
  for (const hole of holes.values()) {
    const sum = hole.reduce<Vec3>((total, { low, high }) => add(total, add(pointOf(low), pointOf(high))), [0, 0, 0]);
    const middle = scale(sum, 0.5 / hole.length);
    const apex = positions.push(...middle) / 3 - 1;
    // Summed as a vector, so that a crack has no area however it bends.
    let area: Vec3 = [0, 0, 0];
    for (const { low, high, net, beside } of hole) {
      area = add(area, scale(cross(subtract(pointOf(low), middle), subtract(pointOf(high), middle)), net / 2));
      for (let n = 0; n < Math.abs(net); n++) {
        caps.vertices.push(...(net > 0 ? [high, low] : [low, high]), apex);
        caps.beside.push(beside);
      }
    }
    caps.areas[rootOf[hole[0].beside]] += length(area);
  }
  return caps;
}

export function findShells(model: TriangleModel): ShellMesh {
  const { positions, vertices, colours } = weld(model);
  const joined = joinTriangles(vertices);
  const { rootOf, flips } = joined;
  const caps = capHoles(positions, vertices, joined);
  const count = colours.length;
  const all = new Int32Array(vertices.length + caps.vertices.length);
  all.set(vertices);
  all.set(caps.vertices, vertices.length);
  const ownerOf = (triangle: number) => (triangle < count ? triangle : caps.beside[triangle - count]);
  const isFlipped = (triangle: number) => triangle < count && flips[triangle] === 1;

  const [volumes, areas, flippedAreas] = [0, 0, 0].map(() => new Float64Array(count));
  for (let triangle = 0; 3 * triangle < all.length; triangle++) {
    const root = rootOf[ownerOf(triangle)];
    const a = 3 * all[3 * triangle],
      b = 3 * all[3 * triangle + 1],
      c = 3 * all[3 * triangle + 2];
    let [squared, volume] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3,
        v = (axis + 2) % 3;
      const normal =
        (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      squared += normal * normal;
      volume += (normal * (positions[a + axis] - positions[3 * vertices[3 * root] + axis])) / 6;
    }
    volumes[root] += isFlipped(triangle) ? -volume : volume;
    if (triangle < count) areas[root] += Math.sqrt(squared) / 2;
    if (isFlipped(triangle)) flippedAreas[root] += Math.sqrt(squared) / 2;
  }

  const shells: Shell[] = [];
  const shellOfRoot = rootOf.map((root, triangle) => {
    if (root !== triangle) return SHEET;
    const [area, volume] = [areas[root], Math.abs(volumes[root])];
    if (caps.areas[root] > MOST_HOLE_SHARE * area || volume <= 1e-7 * area * Math.sqrt(area)) return SHEET;
    const flipped = flippedAreas[root] / area;
    const way = flipped < MOST_STRAY_SHARE ? 1 : flipped > 1 - MOST_STRAY_SHARE ? -1 : 0;
    return shells.push({ volume, area, facing: way * Math.sign(volumes[root]) }) - 1;
  });

  const mesh = {
    corners: new Float64Array(3 * all.length),
    colours: new Int32Array(all.length / 3),
    shellOf: new Int32Array(all.length / 3),
  };
  let kept = 0;
  for (let triangle = 0; 3 * triangle < all.length; triangle++) {
    const root = rootOf[ownerOf(triangle)];
    if (triangle >= count && shellOfRoot[root] === SHEET) continue;
    const isBackward = isFlipped(triangle) !== volumes[root] < 0;
    for (let n = 0; n < 3; n++) {
      const from = 3 * all[3 * triangle + (isBackward ? 2 - n : n)];
      for (let axis = 0; axis < 3; axis++) mesh.corners[9 * kept + 3 * n + axis] = positions[from + axis];
    }
    mesh.colours[kept] = colours[ownerOf(triangle)];
    mesh.shellOf[kept++] = shellOfRoot[root];
  }
  return {
    corners: mesh.corners.subarray(0, 9 * kept),
    colours: mesh.colours.subarray(0, kept),
    shellOf: mesh.shellOf.subarray(0, kept),
    shells,
  };
}
