import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { findPlayer } from '../../components/player.js';
import { Edits } from '../../components/terrain.js';
import { defineResource, defineSystem, isDeclared, resource, type World } from '../../src/ecs/index.js';
import type { ReadonlyVec3, Vec3 } from '../../src/math/vector.js';
import { raycast, type RockHit } from '../terrain/queries.js';
import { Stage } from './stage.js';

/** Metres from the player to the camera that follows, in open water. */
export const BOOM_LENGTH = 9;

/**
 * How the camera follows the player, in metres: the boom's length, its pivot's height over their middle, and how far
 * ahead of that their own eye is. The eye is within what they collide with, and so never in rock.
 */
export const CameraRig = defineResource({
  name: 'hadal:cameraRig',
  saved: false,
  create: () => ({ boom: BOOM_LENGTH, rise: 0, ahead: 0.8 }),
});

/** From 0 to 1: how far rock has forced the camera so low or so near that the player hides what lies ahead. */
export const Framing = defineResource({ name: 'hadal:framing', saved: false, create: () => ({ hidesAim: 0 }) });

/** Where the camera is in the world, whatever its kind or its parent. */
export function eyeOf(world: World): Vec3 {
  const { camera } = resource(world, Stage);
  // This brings `globalPosition` up to date.
  camera.getViewMatrix();
  return camera.globalPosition.asArray();
}

/** The unit vector from the eye through a point of the picture, given from its middle in halves of its height. */
export function gazeOf(world: World, right = 0, up = 0): Vec3 {
  const { camera } = resource(world, Stage);
  const spread = Math.tan(camera.fov / 2);
  return camera
    .getDirection(new Vector3(right * spread, up * spread, -1))
    .normalize()
    .asArray();
}

/** The local player's entity, while they are in the world and the picture is from the camera that follows them. */
export function followedPlayer(world: World): number | undefined {
  const { camera, playerCamera } = resource(world, Stage);
  return camera === playerCamera ? findPlayer(world) : undefined;
}

/** As `raycast`, but a world without the terrain plugin is open water. */
export const rockAlong = (
  world: World,
  from: ReadonlyVec3,
  direction: ReadonlyVec3,
  reach: number,
): RockHit | undefined => (isDeclared(world, Edits) ? raycast(world, from, direction, reach) : undefined);

/** Runs Babylon's animations and camera controls. Left to `scene.render`, they would move the eye after it was lit. */
export const updateCamera = defineSystem({
  name: 'hadal:updateCamera',
  phase: 'view',
  run(world) {
    const { scene, camera } = resource(world, Stage);
    scene.animate();
    camera.update();
  },
});
