import { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as z from 'zod/mini';
import { requirePlugin } from '../../components/plugin.js';
import { Meshes } from '../../components/streaming.js';
import { BaseTerrain, Materials } from '../../components/terrain.js';
import { viewSchema } from '../../components/viewer.js';
import { defineResource, resource, type World } from '../../src/ecs/index.js';
import { clamp, perAxis, type Vec3 } from '../../src/math/vector.js';
import type { MeshDisplay } from '../../src/meshing/mesh-table.js';
import { callable, flag, WORLD_REACH } from '../../src/validation/fields.js';
import { InputError, messageOf, parse, refuse } from '../../src/validation/parse.js';
import { addFullEffects } from '../../systems/render/full-effects.js';
import { createRock } from '../../systems/render/materials/rock.js';
import { createWater } from '../../systems/render/materials/water.js';
import { isSubmerged } from '../../systems/render/materials/water-plugin.js';
import { createBackdrop } from '../../systems/render/models/backdrop.js';
import { RockColours } from '../../systems/render/rock-colours.js';
import { createChunkDisplay } from '../../systems/streaming/view/chunk-display.js';
import { createPlainDisplay } from '../../systems/streaming/view/plain-display.js';
import { Simulation } from '../simulation.js';
import type { ViewerHandle } from '../viewer-handle.js';

/** How `attachTerrain` loads and draws the terrain. */
export interface TerrainOptions {
  /** The one that terrain is loaded around. By default, whichever is the scene's active camera. */
  camera?: Camera;
  /** By default Hadal's rock, which puts the whole scene in its water and light. */
  material?: Material;
  /** With a `material`: whether vertices have the rock's colours. */
  colours?: boolean;
  /** Metres, as for a viewer. */
  viewDistance?: number;
  /** Metres to which detail is full. By default, the world's. */
  detailDistance?: number;
  /** Called with each new mesh, before it is shown. */
  onMesh?: (mesh: Mesh) => void;
}

/** What `attachTerrain` gives. It lasts until `detach`, or until the scene or the simulation is disposed. */
export interface AttachedTerrain {
  /** It follows the camera. Its distances can be changed at any time. */
  readonly viewer: ViewerHandle;
  /** Leaves the scene and the simulation as they were found. Disposing of either does this too. */
  detach(): void;
}

const DEFAULT_VIEW_DISTANCE = 256;
const NAME = 'attachTerrain';

const optionsSchema = z.strictObject({
  camera: z.optional(z.custom((value) => value instanceof Camera, { error: 'a Babylon camera' })),
  material: z.optional(z.custom((value) => value instanceof Material, { error: 'a Babylon material' })),
  colours: z.optional(flag),
  viewDistance: z.optional(viewSchema.shape.viewDistance),
  detailDistance: z.optional(viewSchema.shape.detailDistance),
  onMesh: z.optional(callable),
});

/** A way to draw the terrain, and what it needs before each picture and at the end. */
interface Drawing {
  display: MeshDisplay;
  ready?: Promise<unknown>;
  update?(eye: Vec3, reach: number): void;
  dispose?(): void;
}

function underWater(scene: Scene, world: World): Drawing {
  const { look, seaLevel } = resource(world, BaseTerrain);
  const water = createWater(scene, { look, seaLevel });
  const rock = createRock(water, look, resource(world, Materials).all);
  addFullEffects(water, rock);
  const backdrop = createBackdrop(scene, water);
  const display = createChunkDisplay(rock);
  return {
    display,
    ready: rock.texturesLoaded,
    update(eye, reach) {
      const visibility = Math.max(1, Math.min(reach, look.visibility));
      water.update({ eye, visibility, seconds: world.frame.elapsed });
      rock.setEye(eye);
      display.cullBeyond(eye, visibility);
      display.advance(display.wantsSimplified ? 0 : world.frame.seconds);
    },
    dispose() {
      display.advance(0);
      backdrop.dispose();
      water.dispose();
    },
  };
}

/** The display, but that its meshes can be picked and shadowed, and are handed to `onMesh`. */
const sharing = (scene: Scene, display: MeshDisplay, onMesh: TerrainOptions['onMesh']): MeshDisplay => ({
  ...display,
  upload(handle, chunk) {
    display.upload(handle, chunk);
    const mesh = scene.meshes.at(-1) as Mesh;
    mesh.isPickable = mesh.receiveShadows = true;
    onMesh?.(mesh);
  },
});

const Attachment = defineResource({
  name: 'hadal:attachment',
  saved: false,
  create: () => ({ end: undefined as (() => void) | undefined }),
  dispose: ({ end }) => end?.(),
});

/** Draws a simulation's terrain in a scene, at the same coordinates, and keeps it loaded around a camera. */
export function attachTerrain(scene: Scene, sim: Simulation, options: TerrainOptions = {}): AttachedTerrain {
  if (!(scene instanceof Scene) || scene.isDisposed)
    refuse(NAME, 'scene', scene, 'a Babylon scene that is not disposed');
  if (!(sim instanceof Simulation)) refuse(NAME, 'sim', sim, 'a simulation');
  parse(NAME, optionsSchema, options);
  const { camera, material, colours, viewDistance = DEFAULT_VIEW_DISTANCE, detailDistance, onMesh } = options;
  if (!camera && !scene.activeCamera) refuse(NAME, 'camera', camera, 'a Babylon camera, since the scene has none');
  for (const [field, part] of Object.entries({ camera, material }))
    if (part && part.getScene() !== scene) throw new InputError(`${NAME}: ${field} belongs to another scene`);
  const { world } = sim;
  requirePlugin(world, 'streaming', NAME);
  const [table, attachment] = [resource(world, Meshes), resource(world, Attachment)];
  if (table.display) throw new InputError(`${NAME}: this simulation's terrain is already drawn in a scene`);
  if (!material && isSubmerged(scene))
    throw new InputError(`${NAME}: this scene is already under water; give a material`);

  const viewer = sim.addViewer({ position: [0, 0, 0], viewDistance, detailDistance });
  const colourAt = colours ? resource(world, RockColours) : undefined;
  const drawing: Drawing = material ? { display: createPlainDisplay(material, colourAt) } : underWater(scene, world);

  function follow(): void {
    const followed = camera ?? scene.activeCamera;
    if (!followed) return;
    // This brings `globalPosition` up to date.
    followed.getViewMatrix();
    const eye = followed.globalPosition.asArray();
    viewer.position = perAxis((axis) => clamp(eye[axis], -WORLD_REACH, WORLD_REACH));
  }

  let lastFrame = world.frame.startedAt;
  const streaming = scene.onBeforeRenderObservable.add(() => {
    follow();
    // Meshes come and go in frames. One that takes no time runs no tick, so the clock stays the user's.
    if (world.frame.startedAt === lastFrame) sim.frame(0);
    lastFrame = world.frame.startedAt;
  });
  // For each camera, and ahead of the water's own observer, which reads what this sets.
  const light = ({ globalPosition, maxZ }: Camera) =>
    drawing.update?.(globalPosition.asArray(), Math.min(viewer.viewDistance, maxZ || Infinity));
  const lighting = scene.onBeforeCameraRenderObservable.add(light, undefined, true);
  const closing = scene.onDisposeObservable.add(detach, undefined, true);

  function end(): void {
    attachment.end = undefined;
    // Deferred, since one that went while it was being called would make Babylon skip the next.
    for (const observer of [streaming, lighting, closing]) observer.remove(true);
    table.setDisplay(undefined);
    drawing.dispose?.();
  }

  function detach(): void {
    if (attachment.end !== end) return;
    end();
    viewer.remove();
  }

  drawing.ready?.catch((error) => console.error(`Hadal: ${messageOf(error)}`));
  attachment.end = end;
  follow();
  table.setDisplay(sharing(scene, drawing.display, onMesh));
  return { viewer, detach };
}
