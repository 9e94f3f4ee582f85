import { TerrainEdited } from '../../../components/edits.js';
import { defineSystem, events, resource } from '../../../src/ecs/index.js';
import { MATERIALS } from '../../../src/edits/materials.js';
import { distance, perAxis, scale } from '../../../src/math/vector.js';
import { directionOf } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';
import { raycast } from '../../terrain/queries.js';

/** Each ray that meets the new wall of a cut throws one chip from there, so cutting open water throws none. */
const RAYS_PER_CUT = 14;
const MOST_CUTS_PER_FRAME = 3;

/** Throws chips from wherever rock was carved: by the drill, a brush or a plugin. */
export const throwDebris = defineSystem({
  name: 'throwDebris',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const { debris, camera, look } = resource(world, Stage);
    const { elapsed } = world.frame;
    const eye = camera.position.asArray();
    const cuts = events(world, TerrainEdited).filter(
      ({ tool, cause, to }) =>
        tool === 'carve' && cause !== 'undo' && cause !== 'redo' && distance(to, eye) < camera.maxZ,
    );

    for (const { to, reach } of cuts.slice(-MOST_CUTS_PER_FRAME)) {
      for (let ray = 0; ray < RAYS_PER_CUT; ray++) {
        const direction = directionOf(2 * Math.PI * Math.random(), Math.asin(2 * Math.random() - 1));
        const hit = raycast(world, to, direction, 1.5 * reach[0] + 1);
        if (!hit) continue;
        const painted = MATERIALS.find(({ name }) => name === hit.material && name !== 'rock');
        const colour = painted?.colour ?? look.rock[Math.floor(Math.random() * look.rock.length)];
        const scatter = perAxis((axis) => hit.normal[axis] + Math.random() - 0.5);
        debris.throwChip(hit.point, scale(scatter, 1 + (0.3 + Math.random()) * hit.distance), colour, elapsed);
      }
    }
    debris.update(eye, elapsed);
  },
});
