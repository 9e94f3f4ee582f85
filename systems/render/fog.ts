import { Streaming } from '../../components/streaming.js';
import { defineResource, defineSystem, hasSystem, resource, type World } from '../../src/ecs/index.js';
import { distanceToBox } from '../../src/math/box.js';
import { distance, type Vec3 } from '../../src/math/vector.js';
import { LAYOUT_SPACING } from '../../src/streaming/layout.js';
import { BOOM_LENGTH, eyeOf } from './camera.js';
import { ease } from './pose.js';
import { Stage } from './stage.js';

/** Metres. With nothing loaded, the player is still seen. */
const LEAST_VISIBILITY = 2 * BOOM_LENGTH;
const EASING_SECONDS = 0.5;

export const Fog = defineResource({
  name: 'fog',
  saved: false,
  create: () => ({
    /** Metres from the eye at which all is hidden. */
    visibility: LEAST_VISIBILITY,
    /** A shorter view distance that is about to be set, so that the fog can close in gently first. */
    comingDistance: Infinity,
  }),
});

/** Metres from the eye to the nearest place that has no chunk on show. */
function loadedReach(world: World, eye: Vec3): number {
  if (!hasSystem(world, 'meshChunks')) return Infinity;
  const { layout, swaps } = resource(world, Streaming);
  let reach = Math.max(
    0,
    ...layout.views.map((view) => view.viewDistance + LAYOUT_SPACING - distance(eye, view.position)),
  );
  for (const { incoming, outgoing } of swaps) {
    if (outgoing.length === 0) reach = Math.min(reach, distanceToBox(eye, incoming[0].box));
  }
  return reach;
}

/** Keeps the fog inside what is loaded. It closes in on a missing chunk at once, and otherwise moves gently. */
export const drawFogIn = defineSystem({
  name: 'drawFogIn',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const { camera, look } = resource(world, Stage);
    const { viewDistance } = resource(world, Streaming);
    const fog = resource(world, Fog);
    const { seconds } = world.frame;
    // Chunks load around the player, and the camera may be a boom nearer to their edge.
    const within = (metres: number) => Math.min(look.visibility, Math.max(metres - BOOM_LENGTH, LEAST_VISIBILITY));
    camera.maxZ = within(viewDistance);

    const wanted = within(Math.min(viewDistance, fog.comingDistance));
    const eased = seconds > 0 ? ease(fog.visibility, wanted, EASING_SECONDS, seconds) : wanted;
    const loaded = Math.max(loadedReach(world, eyeOf(world)), LEAST_VISIBILITY);
    fog.visibility = Math.min(eased, loaded, camera.maxZ);
  },
});
