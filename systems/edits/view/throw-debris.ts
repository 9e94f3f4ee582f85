import { TerrainEdited, type TerrainChange } from '../../../components/edits.js';
import { Ground, MaterialsOfGround } from '../../../components/terrain.js';
import { finishTask, resumeTask, type SteppedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, events, resource } from '../../../src/ecs/index.js';
import { distance, perAxis, scale } from '../../../src/math/vector.js';
import { castRay } from '../../../src/physics/raycast.js';
import { eyeOf } from '../../render/camera.js';
import { debris } from '../../render/particles/kind.js';
import { emitParticles } from '../../render/particles/show-particles.js';
import { directionOf } from '../../render/pose.js';
import { RockColours } from '../../render/rock-colours.js';
import { Stage } from '../../render/stage.js';

/** Each ray that meets the new wall of a cut throws one chip from there, so cutting open water throws none. */
const RAYS_PER_CUT = 14;
const MOST_WAITING_CUTS = 3;

const WaitingCuts = defineResource({ name: 'hadal:waitingCuts', saved: false, create: (): TerrainChange[] => [] });

/** A ray, or a chip's material, may need rock that has yet to be sampled. */
const throwChips: SteppedTask = {
  share: 0.04,
  *begin(world) {
    for (const { to, reach } of resource(world, WaitingCuts).splice(0)) {
      for (let ray = 0; ray < RAYS_PER_CUT; ray++) {
        const direction = directionOf(2 * Math.PI * Math.random(), Math.asin(2 * Math.random() - 1));
        const hit = castRay(resource(world, Ground), to, direction, 1.5 * reach[0] + 1);
        yield;
        if (!hit) continue;
        const { point, normal, distance } = hit;
        const [material] = resource(world, MaterialsOfGround).at(point);
        const scatter = perAxis((axis) => normal[axis] + Math.random() - 0.5);
        const push = scale(scatter, 1 + (0.3 + Math.random()) * distance);
        emitParticles(world, debris, {
          at: point,
          push,
          colour: resource(world, RockColours)(point, normal, material),
        });
        yield;
      }
    }
  },
};

/** Throws chips from wherever rock was carved: by the drill, a brush or a plugin. */
export const throwDebris = defineSystem({
  name: 'throwDebris',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const { camera } = resource(world, Stage);
    const waiting = resource(world, WaitingCuts);
    const eye = eyeOf(world);
    for (const change of events(world, TerrainEdited)) {
      const { tool, cause, to } = change;
      if (tool === 'carve' && cause !== 'undo' && cause !== 'redo' && distance(to, eye) < camera.maxZ)
        waiting.push(change);
    }
    waiting.splice(0, waiting.length - MOST_WAITING_CUTS);
    if (world.frame.seconds === 0) finishTask(world, throwChips);
    else resumeTask(world, throwChips);
  },
});
