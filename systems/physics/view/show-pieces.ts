// A piece takes over from the terrain, and hands back to it, in the frame in which the chunks show the change. Its
// grain and cover are those of the place where it was first seen, so at the end it dissolves into the terrain's.
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Body, RockPiece } from '../../../components/body.js';
import { Streaming } from '../../../components/streaming.js';
import { Edits, Materials } from '../../../components/terrain.js';
import { defineResource, defineSystem, query, resource, stableId, store, type World } from '../../../src/ecs/index.js';
import { middleOf } from '../../../src/math/box.js';
import { add, subtract, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { RockShape } from '../../../src/physics/bodies/rock-shape.js';
import { drawnMeshOf } from '../../../src/volumes/drawn-mesh.js';
import { BodyPoses } from '../../render/body-poses.js';
import { eyeOf } from '../../render/camera.js';
import { createRockMesh } from '../../render/models/rock-mesh.js';
import { hasVisual } from '../../render/show-visuals.js';
import { Stage } from '../../render/stage.js';
import { bodyStateOf } from '../body-state.js';

const DISSOLVE_SECONDS = 1.5;

interface Shown {
  readonly mesh: Mesh;
  /** From its centre of mass to its mesh's origin, in its own frame. */
  readonly offset: Vector3;
  /** Where that origin was first seen. */
  readonly home: ReadonlyVec3;
  /** The log's revision when its body came or went, if the rock changed then. */
  awaited: number;
  isGone: boolean;
  /** From 0 to 1. */
  dissolved: number;
}

const Pieces = defineResource({
  name: 'hadal:shownPieces',
  saved: false,
  create(world) {
    const { revision } = resource(world, Edits);
    return { byId: new Map<number, Shown>(), revision };
  },
});

function createShown(world: World, entity: number, awaited: number): Shown {
  const [volume, table] = [store(world, RockPiece).volume[entity]!, resource(world, Materials)];
  const numbers = (volume.palette ?? []).map((name) =>
    table.numberOf([name, name.toUpperCase()].find((each) => table.has(each)) ?? 'rock'),
  );
  const { rock } = resource(world, Stage);
  const mesh = createRockMesh('rock piece', drawnMeshOf(volume, numbers), rock);
  mesh.material = rock.moving.material;
  mesh.rotationQuaternion = new Quaternion();
  const offset = subtract(middleOf(volume.bounds), (bodyStateOf(world).shapeOf(entity) as RockShape).center);
  const home = add(resource(world, BodyPoses).read(entity, 1).position, offset);
  const shown = { mesh, offset: new Vector3(...offset), home, awaited, isGone: false, dissolved: 0 };
  mesh.onBeforeDrawObservable.add(() =>
    rock.moving.bind(subtract(home, eyeOf(world)), mesh.rotationQuaternion!, shown.dissolved),
  );
  return shown;
}

function place(world: World, entity: number, { mesh, offset }: Shown): void {
  const { position, turn } = resource(world, BodyPoses).read(entity);
  mesh.rotationQuaternion!.copyFrom(turn);
  offset.applyRotationQuaternionToRef(turn, mesh.position).addInPlaceFromFloats(...position);
}

/** Draws the pieces of rock that have no visual of their own. */
export const showPieces = defineSystem({
  name: 'hadal:showPieces',
  phase: 'view',
  run(world) {
    const [pieces, { revision }] = [resource(world, Pieces), resource(world, Edits)];
    const awaited = revision === pieces.revision ? 0 : revision;
    pieces.revision = revision;
    // Asking starts the compiler, so that the shader is there by the time that an edit cuts something loose.
    if (awaited > 0) resource(world, Stage).rock.moving.material.isReady();

    const live = new Set<Shown>();
    for (const entity of query(world, [store(world, RockPiece), store(world, Body)])) {
      if (hasVisual(world, entity)) continue;
      const id = stableId(world, entity);
      const shown = pieces.byId.get(id) ?? createShown(world, entity, awaited);
      pieces.byId.set(id, shown);
      live.add(shown);
      place(world, entity, shown);
    }

    const { meshedAt } = resource(world, Streaming);
    const meshed = meshedAt ? meshedAt.edits + meshedAt.rewinds : Infinity;
    for (const [id, shown] of pieces.byId) {
      if (!live.has(shown) && !shown.isGone)
        Object.assign(shown, { isGone: true, awaited, dissolved: awaited ? 0 : 1 });
      if (meshed < shown.awaited) continue;
      if (!shown.isGone) shown.mesh.setEnabled(true);
      else if ((shown.dissolved += world.frame.seconds / DISSOLVE_SECONDS || 1) >= 1) {
        shown.mesh.dispose();
        pieces.byId.delete(id);
      }
    }
  },
});
