// Places plants on the vertices of a chunk's mesh that lie on grid lines 2 or 4 m apart. Every level of detail that has
// such a line puts its vertex in the same place, and the rest of a plant is seeded by that place. So a plant stays the
// same when its chunk is meshed again, and goes when its rock does.
import { depthInStamp } from '../edits/apply-stamp.js';
import { editBounds, type Edit } from '../edits/edit.js';
import type { EditLog } from '../edits/log.js';
import { distanceToEdit } from '../edits/shape.js';
import { boxAround, distanceToBox } from '../math/box.js';
import { scramble, scrambleCell } from '../math/random.js';
import { sin } from '../math/trigonometry.js';
import { clamp, perAxis, type ReadonlyVec3, type Vec3 } from '../math/vector.js';
import type { ChunkMesh } from '../meshing/mesh.js';
import { CHUNK_CELLS } from '../terrain/grid.js';
import type { Life } from '../terrain/life-schema.js';
import type { Zone } from '../terrain/ocean-zones.js';
import { zonesAt } from '../terrain/zone-at.js';
import { isWithin } from './fields.js';
import { FLORA, type ScatterRule, type Surface } from './flora.js';

export interface Plant {
  readonly name: string;
  /** World metres. */
  readonly root: ReadonlyVec3;
  readonly up: ReadonlyVec3;
  /** Metres. */
  readonly size: number;
  readonly colour: number;
  readonly isTall: boolean;
  /** Random, from 0 to 1: its rotation, and how soon it is left out when fewer are drawn. */
  readonly turn: number;
  readonly rank: number;
}

export interface Soil {
  readonly seed: number;
  readonly plants: Life['plants'];
  /** Those of plugins, which have the first pick of every site. */
  readonly added: readonly ScatterRule[];
  readonly seaLevel: number | undefined;
  readonly log: EditLog;
}

/** Coarser meshes lack the 4 m lines. */
export const COARSEST_PLANTED_LEVEL = 2;

const ZONES: Record<Exclude<Soil['plants'], 'ocean'>, Zone | undefined> = {
  none: undefined,
  reef: 'reef',
  kelp: 'kelpForest',
  glow: 'caves',
};
/** The cosine of the widest angle between a grid line and the normal of the rock where it bears a plant. */
const LEAST_FACING = 0.6;
/** Metres around an edit's shape that it leaves bare. */
const CLEARED_MARGIN = 0.8;

const isInShape = (edit: Edit, point: ReadonlyVec3): boolean =>
  edit.shape === 'sphere' || edit.rotation
    ? distanceToEdit(edit, point) < CLEARED_MARGIN
    : distanceToBox(point, editBounds(edit)) === 0;

/** A stamp that adds or cuts leaves the ground beside its rock as it was. */
const isClearedBy = (edit: Edit, point: ReadonlyVec3): boolean =>
  isInShape(edit, point) &&
  (!edit.stamp || edit.stamp.mode === 'replace' || depthInStamp(edit, point) > -CLEARED_MARGIN);

/** From 0 in a clearing to 1 in the middle of a patch, which is about 20 m across. */
function patchDensityAt([x, y, z]: ReadonlyVec3): number {
  const waves = sin(0.19 * x + 0.11 * y + 1.7 * sin(0.08 * z)) + sin(0.17 * z - 0.13 * y + 1.9 * sin(0.07 * x));
  return clamp(0.1 + 1.5 * waves, 0.02, 1);
}

interface Site {
  readonly root: Vec3;
  /** That of the grid line, and the normal's part along it. */
  readonly axis: number;
  readonly facing: number;
}

function plantAt(soil: Soil, { root, axis, facing }: Site, zone: Zone | undefined): Plant | undefined {
  const seed = scrambleCell(Math.floor(root[0]), Math.floor(root[1]), Math.floor(root[2])) ^ (soil.seed + axis);
  // Plugins draw their own lots, so that they move no plant but those whose sites they take.
  let state = ~seed;
  const random = () => ((state = scramble(state)) >>> 0) / 0x100000000;
  const surface: Surface = axis !== 1 ? 'wall' : facing > 0 ? 'floor' : 'roof';
  const isWideSite = root.every((part, other) => other === axis || part % 4 === 0);
  // Walls and roofs are never quite bare; sandy floors may be.
  const patchDensity = Math.max(patchDensityAt(root), surface === 'floor' ? 0 : 0.25);

  const depth = (soil.seaLevel ?? 0) - root[1];
  const takesSite = ({ on, share, isTall, depths, evenness = 0 }: ScatterRule) =>
    random() < share * (evenness + (1 - evenness) * patchDensity) &&
    on.includes(surface) &&
    (isWideSite || !isTall) &&
    (!depths || isWithin(depth, depths));
  let rule = soil.added.find(takesSite);
  state = seed;
  rule ??= zone && FLORA[zone].find(takesSite);
  if (!rule) return undefined;

  const { plant: name, sizes, colours, isTall = false } = rule;
  const size = Math.min(sizes[0] + (sizes[1] - sizes[0]) * random() * random(), (soil.seaLevel ?? Infinity) - root[1]);
  if (size < sizes[0]) return undefined;
  // The lean is random and ignores the normal, which differs between levels of detail.
  const up = perAxis((other) => (other === axis ? Math.sign(facing) : other === 1 ? 0.9 : 0.25 * (random() - 0.5)));
  return {
    name,
    root,
    up,
    size,
    isTall,
    colour: colours[Math.floor(random() * colours.length)],
    turn: random(),
    rank: random(),
  };
}

const VERTICES_PER_PAUSE = 400;

/** Those among a run of a mesh's vertices. */
function findSites({ origin, lod, positions, normals }: ChunkMesh, first: number): Site[] {
  const isOnLine = (metres: number) => metres === (metres & ~1);
  const sites: Site[] = [];
  for (let at = 3 * first; at < Math.min(positions.length, 3 * (first + VERTICES_PER_PAUSE)); at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    if (+isOnLine(x) + +isOnLine(y) + +isOnLine(z) !== 2) continue;
    const axis = !isOnLine(y) ? 1 : !isOnLine(x) ? 0 : 2;
    const facing = normals[at + axis];
    // Vertices on the far faces belong to the neighbouring chunks.
    if (Math.abs(facing) < LEAST_FACING || Math.max(x, y, z) >= CHUNK_CELLS << lod) continue;
    sites.push({ root: [origin[0] + x, origin[1] + y, origin[2] + z], axis, facing });
  }
  return sites;
}

/** The plants on one chunk's mesh. None grows on rock that an edit has cut, made or painted. It pauses now and then. */
export function* scatterPlants(mesh: ChunkMesh, soil: Soil): Generator<void, Plant[]> {
  const { origin, lod, positions } = mesh;
  const { log, seed, plants: flora } = soil;
  const wasEdited = log.touches({ min: origin, max: perAxis((axis) => origin[axis] + (CHUNK_CELLS << lod)) }, 0);
  const isCleared = (root: Vec3) => log.touching(boxAround(root, 1)).some((edit) => isClearedBy(log.edit(edit), root));
  const plants: Plant[] = [];
  for (let first = 0; 3 * first < positions.length; first += VERTICES_PER_PAUSE) {
    yield;
    const sites = findSites(mesh, first);
    const roots = sites.map(({ root }) => root);
    const zones = flora === 'ocean' ? zonesAt(seed, roots) : roots.map(() => ZONES[flora]);
    sites.forEach((site, n) => {
      const plant = plantAt(soil, site, zones[n]);
      if (plant && !(wasEdited && isCleared(site.root))) plants.push(plant);
    });
  }
  return plants;
}
