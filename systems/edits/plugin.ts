import { LatestStrokes } from '../../components/edits.js';
import type { Plugin } from '../../components/plugin.js';
import { Edits } from '../../components/terrain.js';
import { resource } from '../../src/ecs/index.js';
import { EditTerrain, Redo, rewindDepth, Undo } from './commands.js';
import { PlaceBuilding } from './place-building.js';
import { SendVolume } from './volumes.js';

/** Brushes, stamps, buildings and each player's undo. */
export const edits: Plugin = {
  name: 'edits',
  needs: ['terrain'],
  resources: [LatestStrokes],
  commands: [EditTerrain, PlaceBuilding, SendVolume, Undo, Redo],
  stats: (world) => ({
    edits: resource(world, Edits).length,
    undoDepth: rewindDepth(world, 'undo'),
    redoDepth: rewindDepth(world, 'redo'),
  }),
};
