import { marchingCubes } from '../../meshing/marching-cubes.js';
import { distance, length, normalize, perAxis } from '../../math/vector.js';
import { TILE_BITS } from '../working-tile.js';
import type { Borders } from './borders.js';
import { roundOff } from './round-off.js';
import type { RockSampler } from './snapshot.js';
import { coverAt, DRY, type Volume } from './volume.js';

/** A mesh being built. Heights count from `base`. */
export interface MeshBuilder {
  readonly base: number;
  readonly positions: number[];
  readonly normals: number[];
  readonly traits: number[];
  readonly covers: number[];
  readonly indices: number[];
  /** Triangles that lie wholly in rock. */
  readonly buried: number[];
}

/** Liquid that extends into rock ends this many metres past the rock's sample, so it never shows through a wall. */
const INSET = 0.01;
/** The most of its depth that rounding takes off the top of a blob. */
const MOST_FLATTENING = 0.25;
const OWN_TILE = 4;

/** Whether this tile draws a cell: it must be the first tile with liquid among those that can reach the cell. */
function isOwnCell(x: number, z: number, wetTiles: number): boolean {
  for (let tileZ = (z - 1) >> TILE_BITS; tileZ <= (z + 2) >> TILE_BITS; tileZ++) {
    for (let tileX = (x - 1) >> TILE_BITS; tileX <= (x + 2) >> TILE_BITS; tileX++) {
      const place = tileX + 1 + 3 * (tileZ + 1);
      if (wetTiles & (1 << place)) return place === OWN_TILE;
    }
  }
  return false;
}

/** Adds this tile's share of a volume's surface. `isRounded` is for a liquid so thick that its edge stands up. */
export function addSurface(
  mesh: MeshBuilder,
  volume: Volume,
  rock: RockSampler,
  borders: Borders,
  wetTiles: number,
  isRounded: boolean,
): void {
  const { origin, size, samples, sources } = volume;
  const { positions, normals, indices } = marchingCubes(samples, size, { padding: 1 });
  const strides = [1, size[0], size[0] * size[1]];
  const added = new Int32Array(positions.length / 3).fill(-1);

  /** The edge that a vertex lies on: its axis, its sample inside the liquid, and the way out from there. */
  function edgeOf(vertex: number) {
    const point = perAxis((axis) => positions[3 * vertex + axis] + 1);
    const inner = perAxis((axis) => Math.floor(point[axis]));
    const edge = point.findIndex((part, axis) => part !== inner[axis]);
    const lower = inner[0] + strides[1] * inner[1] + strides[2] * inner[2];
    const outward = samples[lower] >= 0 ? 1 : -1;
    if (outward < 0) inner[edge]++;
    const inside = outward > 0 ? lower : lower + strides[edge];
    const [x, y, z] = perAxis((axis) => origin[axis] + inner[axis]);
    return { point, inner, edge, outward, inside, x, y, z };
  }

  const edges = new Array<ReturnType<typeof edgeOf> | undefined>(added.length);
  const shown = new Int8Array(added.length);

  function isShown(vertex: number): boolean {
    if (shown[vertex] !== 0) return shown[vertex] > 0;
    const { edge, outward, inside, x, y, z } = (edges[vertex] ??= edgeOf(vertex));
    const span = sources[inside]!;
    const shows =
      edge === 1
        ? borders.showsEnd(span, outward)
        : borders.showsSide(span, edge === 0 ? x + outward : x, y, edge === 2 ? z + outward : z);
    shown[vertex] = shows ? 1 : -1;
    return shows;
  }

  /** Where a vertex is, from the first sample, and how it is lit. */
  function describe(vertex: number) {
    const { point, inner, edge, outward, inside, x, y, z } = (edges[vertex] ??= edgeOf(vertex));
    const isBuried = samples[inside + outward * strides[edge]] === DRY && rock(x, y, z) >= 0;
    if (isBuried) point[edge] = inner[edge] + outward * INSET;
    const span = sources[inside]!;
    const isInShore = span.x !== x || span.z !== z;
    // The samples end just behind the shore, which would tilt the normals of a level surface there.
    const isLevel = isInShore && edge === 1 && !isRounded;
    const normal = perAxis((axis) => (isLevel ? (axis === 1 ? outward : 0) : normals[3 * vertex + axis]));
    return { point, normal, isBuried, span, depth: isInShore ? 0 : span.traits[2] };
  }

  function roundAll() {
    const all = Array.from(added, (_, vertex) => describe(vertex));
    const [points, turned] = (['point', 'normal'] as const).map((part) =>
      roundOff(
        all.flatMap((each) => each[part]),
        indices,
      ),
    );
    return all.map((each, vertex) => {
      const point = perAxis((axis) => points[3 * vertex + axis]);
      // Or a small blob would sink into the ground.
      if (!each.isBuried && each.depth > 0 && each.span.traits[1] === 0)
        point[1] = Math.max(point[1], each.point[1] - MOST_FLATTENING * each.depth);
      const normal = perAxis((axis) => turned[3 * vertex + axis]);
      const isBuried = each.isBuried && distance(point, each.point) < 0.1;
      return { ...each, point, isBuried, normal: length(normal) > 0 ? normalize(normal) : each.normal };
    });
  }

  const rounded = isRounded ? roundAll() : undefined;
  const inRock = new Uint8Array(added.length);

  function addVertex(vertex: number): number {
    const { point, normal, isBuried, span, depth } = rounded?.[vertex] ?? describe(vertex);
    inRock[vertex] = Number(isBuried);
    mesh.positions.push(origin[0] + point[0], origin[1] - mesh.base + point[1], origin[2] + point[2]);
    mesh.normals.push(...normal);
    mesh.traits.push(span.traits[0], span.traits[1], depth);
    mesh.covers.push(coverAt(volume, point[0], point[2]));
    return mesh.positions.length / 3 - 1;
  }

  const cellOf = (at: number, axis: number) =>
    origin[axis] +
    1 +
    Math.floor(
      (positions[3 * indices[at] + axis] +
        positions[3 * indices[at + 1] + axis] +
        positions[3 * indices[at + 2] + axis]) /
        3,
    );

  for (let at = 0; at < indices.length; at += 3) {
    if (!isOwnCell(cellOf(at, 0), cellOf(at, 2), wetTiles)) continue;
    if (!isShown(indices[at]) || !isShown(indices[at + 1]) || !isShown(indices[at + 2])) continue;
    for (let corner = at; corner < at + 3; corner++)
      if (added[indices[corner]] < 0) added[indices[corner]] = addVertex(indices[corner]);
    const [a, b, c] = [indices[at], indices[at + 1], indices[at + 2]];
    (inRock[a] & inRock[b] & inRock[c] ? mesh.buried : mesh.indices).push(added[a], added[b], added[c]);
  }
}
