// Plants stand on those vertices of a chunk's mesh that lie on grid lines 2 or 4 m apart. Every level of detail that
// has such a line puts its vertex in the same place, and all else about a plant is drawn by lot from that place. So a
// plant stays as it is when its chunk is meshed again, and goes when its rock does.
import { editBounds, type Edit } from '../edits/edit.js';
import type { EditLog } from '../edits/log.js';
import { boxAround, distanceToBox } from '../math/box.js';
import { scramble, scrambleCell } from '../math/random.js';
import { sin } from '../math/trigonometry.js';
import { along, clamp, distance, dot, perAxis, subtract, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { ChunkMesh } from '../meshing/mesh.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import { zoneAt, type Zone } from '../terrain/ocean-zones.js';
import { FLORA, type Footing, type PlantName } from './flora.js';
import type { Life } from '../terrain/life-schema.js';

export interface Plant {
  readonly name: PlantName;
  /** World metres. */
  readonly root: ReadonlyVec3;
  readonly up: ReadonlyVec3;
  /** Metres. */
  readonly size: number;
  readonly colour: number;
  readonly isTall: boolean;
  /** From 0 to 1, by lot: how it is turned, and how soon it is left out when fewer are drawn. */
  readonly turn: number;
  readonly rank: number;
}

export interface Soil {
  readonly seed: number;
  readonly plants: Exclude<Life['plants'], 'none'>;
  readonly seaLevel: number | undefined;
  readonly log: EditLog;
}

/** Coarser meshes lack the 4 m lines. */
export const COARSEST_PLANTED_LEVEL = 2;

const ZONES: Record<Exclude<Soil['plants'], 'ocean'>, Zone> = { reef: 'reef', kelp: 'kelpForest', glow: 'caves' };
/** The cosine of the widest angle between a grid line and the normal of the rock where it bears a plant. */
const LEAST_FACING = 0.6;
/** Metres around an edit's shape that it leaves bare. */
const SCAR_MARGIN = 0.8;

function isScarredBy(edit: Edit, point: ReadonlyVec3): boolean {
  if (edit.shape !== 'sphere') return distanceToBox(point, editBounds(edit)) === 0;
  const sweep = subtract(edit.to, edit.from);
  const share = clamp(dot(subtract(point, edit.from), sweep) / (dot(sweep, sweep) || 1), 0, 1);
  return distance(point, along(edit.from, sweep, share)) < edit.reach[0] + SCAR_MARGIN;
}

/** From 0 in a clearing to 1 in the thick of a patch, which is some 20 m across. */
function lushnessAt([x, y, z]: ReadonlyVec3): number {
  const waves = sin(0.19 * x + 0.11 * y + 1.7 * sin(0.08 * z)) + sin(0.17 * z - 0.13 * y + 1.9 * sin(0.07 * x));
  return clamp(0.1 + 1.5 * waves, 0.02, 1);
}

/** `axis` is that of the grid line, and `facing` the normal's part along it. */
function plantAt(soil: Soil, root: Vec3, axis: number, facing: number): Plant | undefined {
  let state = scrambleCell(Math.floor(root[0]), Math.floor(root[1]), Math.floor(root[2])) ^ (soil.seed + axis);
  const lot = () => ((state = scramble(state)) >>> 0) / 0x100000000;
  const footing: Footing = axis !== 1 ? 'wall' : facing > 0 ? 'floor' : 'roof';
  const isWideSite = root.every((part, other) => other === axis || part % 4 === 0);
  // Bare rock is better footing than the sand on floors.
  const lushness = Math.max(lushnessAt(root), footing === 'floor' ? 0 : 0.25);

  const zone = soil.plants === 'ocean' ? zoneAt(soil.seed, root) : ZONES[soil.plants];
  const growth = FLORA[zone].find(({ plant, on, share, isTall }) => {
    const thickness = plant === 'kelp' ? 0.55 + 0.45 * lushness : lushness;
    return lot() < share * thickness && on.includes(footing) && (isWideSite || !isTall);
  });
  if (!growth) return undefined;

  const { plant: name, sizes, colours, isTall = false } = growth;
  const size = Math.min(sizes[0] + (sizes[1] - sizes[0]) * lot() * lot(), (soil.seaLevel ?? Infinity) - root[1]);
  if (size < sizes[0]) return undefined;
  // It leans by lot and not by the normal, which differs from level to level.
  const up = perAxis((other) => (other === axis ? Math.sign(facing) : other === 1 ? 0.9 : 0.25 * (lot() - 0.5)));
  return {
    name,
    root,
    up,
    size,
    isTall,
    colour: colours[Math.floor(lot() * colours.length)],
    turn: lot(),
    rank: lot(),
  };
}

const VERTICES_PER_PAUSE = 400;

/** The plants on one chunk's mesh. None grows on rock that an edit has cut, made or painted. It pauses now and then. */
export function* scatterPlants({ origin, lod, positions, normals }: ChunkMesh, soil: Soil): Generator<void, Plant[]> {
  const side = CHUNK_CELLS << lod;
  const { log } = soil;
  const wasEdited = log.touching({ min: origin, max: perAxis((axis) => origin[axis] + side) }).length > 0;
  const isOnLine = (metres: number) => metres === (metres & ~1);
  const plants: Plant[] = [];

  for (let at = 0; at < positions.length; at += 3) {
    if (at % (3 * VERTICES_PER_PAUSE) === 0) yield;
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    if (+isOnLine(x) + +isOnLine(y) + +isOnLine(z) !== 2) continue;
    const axis = !isOnLine(y) ? 1 : !isOnLine(x) ? 0 : 2;
    const facing = normals[at + axis];
    // The far faces are the neighbours'.
    if (Math.abs(facing) < LEAST_FACING || Math.max(x, y, z) >= side) continue;
    const root: Vec3 = [origin[0] + x, origin[1] + y, origin[2] + z];
    const plant = plantAt(soil, root, axis, facing);
    if (!plant) continue;
    if (wasEdited && log.touching(boxAround(root, 1)).some((edit) => isScarredBy(log.edit(edit), root))) continue;
    plants.push(plant);
  }
  return plants;
}
