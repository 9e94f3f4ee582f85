import type { Plugin } from '../../components/plugin.js';
import { Controls, Drill, Hull, Lamps, Submarine } from '../../components/submarine.js';
import { buoySubmarine } from './buoy-submarine.js';
import { Control, teleportSubmarine } from './commands.js';
import { editTerrain } from './edit-terrain.js';
import { escapeRock } from './escape-rock.js';
import { moveSubmarine } from './move-submarine.js';
import { fitSubmarine } from './place-submarine.js';
import { senseTerrain } from './sense-terrain.js';
import { steerSubmarine } from './steer-submarine.js';

/** Vehicles that steer, float, drill and collide with rock. Each player gets one. */
export const submarine: Plugin = {
  name: 'submarine',
  needs: ['terrain', 'edits'],
  components: [Submarine, Hull, Controls, Drill, Lamps],
  systems: [senseTerrain, steerSubmarine, buoySubmarine, editTerrain, moveSubmarine],
  commands: [Control],
  overrides: [teleportSubmarine],
  hooks: [escapeRock],
  setupPlayer: fitSubmarine,
};
