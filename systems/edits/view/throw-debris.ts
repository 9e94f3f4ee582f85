import { TerrainEdited } from '../../../components/edits.js';
import { Materials } from '../../../components/terrain.js';
import { defineResource, defineSystem, events, resource } from '../../../src/ecs/index.js';
import { distance, perAxis, scale } from '../../../src/math/vector.js';
import { surfaceColours } from '../../../src/terrain/surface-colours.js';
import { eyeOf } from '../../render/camera.js';
import { directionOf } from '../../render/pose.js';
import { Stage } from '../../render/stage.js';
import { raycast } from '../../terrain/queries.js';
import { createDebris } from '../../render/models/debris.js';

/** Each ray that meets the new wall of a cut throws one chip from there, so cutting open water throws none. */
const RAYS_PER_CUT = 14;
const MOST_CUTS_PER_FRAME = 3;

const Debris = defineResource({
  name: 'debris',
  saved: false,
  create(world) {
    const { scene, water, look } = resource(world, Stage);
    return { debris: createDebris(scene, water), colourAt: surfaceColours(look, resource(world, Materials).all) };
  },
});

/** Throws chips from wherever rock was carved: by the drill, a brush or a plugin. */
export const throwDebris = defineSystem({
  name: 'throwDebris',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const { camera } = resource(world, Stage);
    const { debris, colourAt } = resource(world, Debris);
    const { elapsed } = world.frame;
    const eye = eyeOf(world);
    const cuts = events(world, TerrainEdited).filter(
      ({ tool, cause, to }) =>
        tool === 'carve' && cause !== 'undo' && cause !== 'redo' && distance(to, eye) < camera.maxZ,
    );

    for (const { to, reach } of cuts.slice(-MOST_CUTS_PER_FRAME)) {
      for (let ray = 0; ray < RAYS_PER_CUT; ray++) {
        const direction = directionOf(2 * Math.PI * Math.random(), Math.asin(2 * Math.random() - 1));
        const hit = raycast(world, to, direction, 1.5 * reach[0] + 1);
        if (!hit) continue;
        const material = resource(world, Materials).numberOf(hit.material);
        const colour = colourAt(hit.point, hit.normal, material);
        const scatter = perAxis((axis) => hit.normal[axis] + Math.random() - 0.5);
        debris.throwChip(hit.point, scale(scatter, 1 + (0.3 + Math.random()) * hit.distance), colour, elapsed);
      }
    }
    debris.update(eye, elapsed);
  },
});
