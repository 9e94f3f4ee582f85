import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import { getAllEntities } from 'bitecs';
import { Chunk, chunkBoxOf, Dirty, EDITED, UNMESHED } from '../../../components/streaming.js';
import { has, resource, store, type World } from '../../../src/ecs/index.js';
import { eyeOf } from '../../../systems/render/camera.js';
import { Stage } from '../../../systems/render/stage.js';

/** The first whose flags a chunk has is its state. */
export const CHUNK_STATES = [
  { name: 'edited', flags: EDITED, colour: '#FF4D6A' },
  { name: 'unmeshed', flags: UNMESHED, colour: '#FFBE1A' },
  { name: 'clean', flags: 0, colour: '#8FF0E0' },
];

const COLOURS = CHUNK_STATES.map(({ colour }) => Color3.FromHexString(colour));
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
/** Pairs of corners that differ along one axis. */
const EDGES = CORNERS.flatMap((corner) => [1, 2, 4].flatMap((axis) => (corner & axis ? [] : [corner, corner | axis])));
/** Metres. A dirty chunk's box is drawn this far inside it, clear of its neighbours' edges. */
const DIRTY_INSET = 0.5;
/** Clean borders fade out over this many of their own sides: all of them at once would hide the scene. */
const FADE_SIDES = 2.5;
/** Meshing often clears EDITED in the frame that set it, so it is shown for at least this many seconds. */
const EDIT_AFTERGLOW = 0.6;

const flagsOf = (world: World, entity: number) => (has(world, entity, Dirty) ? store(world, Dirty).flags[entity] : 0);

function traceBorders(world: World, origin: readonly number[], editedAt: ReadonlyMap<number, number>) {
  const [positions, colours, indices]: number[][] = [[], [], []];
  for (const entity of getAllEntities(world)) {
    if (!has(world, entity, Chunk)) continue;
    const flags = flagsOf(world, entity) | (editedAt.has(entity) ? EDITED : 0);
    const { r, g, b } = COLOURS[CHUNK_STATES.findIndex((state) => (flags & state.flags) === state.flags)];
    const { min, max } = chunkBoxOf(world, entity);
    const inset = flags ? DIRTY_INSET : 0;
    for (const corner of EDGES) indices.push(positions.length / 3 + corner);
    for (const corner of CORNERS) {
      const x = (corner & 1 ? max[0] - inset : min[0] + inset) - origin[0];
      const y = (corner & 2 ? max[1] - inset : min[1] + inset) - origin[1];
      const z = (corner & 4 ? max[2] - inset : min[2] + inset) - origin[2];
      const nearness = 1 - Math.hypot(x, y, z) / (FADE_SIDES * (max[0] - min[0]));
      positions.push(x, y, z);
      colours.push(r, g, b, flags ? 1 : Math.max(0.02, nearness));
    }
  }
  return { positions, colours, indices };
}

/** Every chunk's box, coloured by its dirty flags, in one draw call. Call `update` each frame: flags are brief. */
export function createChunkBorders(world: World) {
  const mesh = new LinesMesh('chunkBorders', resource(world, Stage).scene, null, null, false, true, true);
  mesh.isPickable = false;
  mesh.alwaysSelectAsActiveMesh = true;

  const editedAt = new Map<number, number>();

  /** Call before each frame's meshing. */
  function noteEdits(): void {
    const now = world.frame.elapsed;
    for (const [entity, then] of editedAt) if (now - then > EDIT_AFTERGLOW) editedAt.delete(entity);
    for (const entity of getAllEntities(world)) if (flagsOf(world, entity) & EDITED) editedAt.set(entity, now);
  }

  function update(): void {
    // Relative to the eye, so that 32-bit vertices stay exact far from the origin.
    const origin = eyeOf(world);
    const { positions, colours, indices } = traceBorders(world, origin, editedAt);
    mesh.setEnabled(indices.length > 0);
    if (indices.length === 0) return;
    mesh.position.set(...origin);
    mesh.setVerticesData('position', positions);
    mesh.setVerticesData('color', colours, false, 4);
    mesh.setIndices(indices);
  }

  update();
  return { noteEdits, update, dispose: () => mesh.dispose() };
}
