import { TerrainEdited, type TerrainChange } from '../../../components/edits.js';
import { Ground, MaterialsOfGround } from '../../../components/terrain.js';
import { hasSpareTime, type BudgetedTask } from '../../../src/ecs/frame-budget.js';
import { defineResource, defineSystem, events, resource, type World } from '../../../src/ecs/index.js';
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
const MOST_CUTS_PER_FRAME = 3;
const throwing: BudgetedTask = { share: 0.04 };

const WaitingCuts = defineResource({ name: 'hadal:waitingCuts', saved: false, create: (): TerrainChange[] => [] });

function throwChips(world: World, cuts: readonly TerrainChange[]): void {
  const colourAt = resource(world, RockColours);
  const hits = cuts.flatMap(({ to, reach }) =>
    Array.from({ length: RAYS_PER_CUT }).flatMap(() => {
      const direction = directionOf(2 * Math.PI * Math.random(), Math.asin(2 * Math.random() - 1));
      return castRay(resource(world, Ground), to, direction, 1.5 * reach[0] + 1) ?? [];
    }),
  );
  const materials = resource(world, MaterialsOfGround).at(hits.flatMap(({ point }) => point));
  hits.forEach(({ point, normal, distance }, n) => {
    const scatter = perAxis((axis) => normal[axis] + Math.random() - 0.5);
    const push = scale(scatter, 1 + (0.3 + Math.random()) * distance);
    emitParticles(world, debris, { at: point, push, colour: colourAt(point, normal, materials[n]) });
  });
}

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
    waiting.splice(0, waiting.length - MOST_CUTS_PER_FRAME);
    // The frame of a cut is busy already.
    if (waiting.length > 0 && hasSpareTime(world, throwing)) throwChips(world, waiting.splice(0));
  },
});
