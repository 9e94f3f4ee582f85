import { runUpdate, type Block, type Update } from '../../edits/block.js';
import type { Vec3 } from '../../math/vector.js';
import type { Terrain } from '../../terrain/compile.js';
import { cellOf } from '../column.js';
import type { LiquidKind } from '../kinds.js';
import { TILE_SIDE } from '../working-tile.js';
import { findBorders } from './borders.js';
import { addBubbles } from './bubbles.js';
import { findSpans, type Span } from './spans.js';
import { addSurface, type MeshBuilder } from './surface.js';
import { readSlabs, type TileSnapshot } from './snapshot.js';
import { subdivide } from './subdivide.js';
import { thinOut } from './thin-out.js';
import { fillVolume, groupByHeight } from './volume.js';

/** One kind's surface in one tile. The meshes of all tiles join, and are partly buried in rock. */
export interface LiquidMesh {
  readonly liquid: string;
  /** Positions are in metres from here. */
  readonly origin: Vec3;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
  /** For each vertex: how near it is to setting (0 to 1), 1 if it is falling or rising, metres of liquid behind it. */
  readonly traits: Float32Array;
  /** For each vertex: the share of the ground within 2 m that the liquid covers, by which its edge is drawn soft. */
  readonly covers: Float32Array;
  /** In place of `indices`, for drawing: it has no triangle that is buried. */
  readonly drawn: Uint32Array;
  /** Where molten liquid gives light. */
  readonly glows: readonly Glow[];
}

interface Glow {
  /** In the world. */
  readonly center: Vec3;
  /** Its brightness, as square metres of fresh lava. */
  readonly area: number;
}

interface LiquidOrder {
  /** The tile's lowest x and z, in metres. */
  readonly corner: readonly [x: number, z: number];
  readonly snapshot: TileSnapshot;
  readonly kinds: readonly LiquidKind[];
  /** One for each of the snapshot's slabs. */
  readonly rock: readonly Update[];
  /** Whether to spend time on making `drawn` shorter. */
  readonly isSimplified?: boolean;
}

export interface BuiltLiquid {
  readonly meshes: LiquidMesh[];
  /** The slabs, to be handed back with the tile's next order. */
  readonly rock: Block[];
}

const isInTile = ({ x, z }: { x: number; z: number }): boolean => x >= 0 && z >= 0 && x < TILE_SIDE && z < TILE_SIDE;

function glowOf(spans: readonly Span[], [left, back]: LiquidOrder['corner']): Glow[] {
  let [area, x, y, z] = [0, 0, 0, 0];
  for (const span of spans.filter(isInTile)) {
    const heat = 1 - 0.9 * span.traits[0];
    area += heat;
    x += heat * span.x;
    y += heat * Math.min(span.high, span.last + 1);
    z += heat * span.z;
  }
  return area > 0 ? [{ center: [left + x / area, y / area, back + z / area], area }] : [];
}

/** Meshes every kind of liquid in a tile. */
async function buildLiquid(order: LiquidOrder, terrain: Terrain): Promise<BuiltLiquid> {
  const { corner, snapshot, kinds } = order;
  const blocks = order.rock.map((update) => runUpdate(update, terrain).block);
  const rock = readSlabs(blocks);
  const meshes = kinds.flatMap((kind, index): LiquidMesh[] => {
    const { spans, bubbles } = findSpans(snapshot.layers, index, kind, rock);
    const mesh: MeshBuilder = {
      base: cellOf(snapshot.layers[3]),
      positions: [],
      normals: [],
      traits: [],
      covers: [],
      indices: [],
      buried: [],
    };
    const borders = spans.length > 0 && findBorders(snapshot, index, kind, rock);
    const groups = groupByHeight(spans);
    for (const group of groups) {
      if (borders && borders.showsAny(group))
        addSurface(mesh, fillVolume(group, rock), rock, borders, snapshot.wetTiles, kind.surface === 'molten');
    }
    if (kind.surface === 'molten' && !order.isSimplified) subdivide(mesh);
    addBubbles(mesh, bubbles.filter(isInTile));
    if (mesh.positions.length === 0) return [];
    return [
      {
        liquid: kind.name,
        origin: [corner[0], mesh.base, corner[1]],
        positions: new Float32Array(mesh.positions),
        normals: new Float32Array(mesh.normals),
        indices: new Uint32Array(mesh.indices.concat(mesh.buried)),
        drawn: new Uint32Array(mesh.indices),
        covers: new Float32Array(mesh.covers),
        traits: new Float32Array(mesh.traits),
        glows: kind.surface === 'molten' ? groups.flatMap((group) => glowOf(group, corner)) : [],
      },
    ];
  });
  if (!order.isSimplified) return { meshes, rock: blocks };
  const thinned = meshes.map(async (mesh) => ({ ...mesh, drawn: await thinOut(mesh) }));
  return { meshes: await Promise.all(thinned), rock: blocks };
}

export const BuildLiquid = { name: 'buildLiquid', run: buildLiquid };
