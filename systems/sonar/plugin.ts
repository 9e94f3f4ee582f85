import type { Plugin } from '../../components/plugin.js';
import { FogOfWar, Markers, Sonar } from '../../components/sonar.js';
import { attach } from '../../src/ecs/index.js';
import { Ping, PlaceMarker, RemoveMarker, RenameMarker } from './commands.js';
import { prefetchPing } from './prefetch-ping.js';
import { ageFog, senseSight, sweepSonar } from './sweep-sonar.js';

/** Fog of war, pings and markers, which all players share. Each player gets a sonar. */
export const sonar: Plugin = {
  name: 'sonar',
  needs: ['terrain'],
  components: [Sonar],
  resources: [FogOfWar, Markers],
  systems: [senseSight, ageFog, sweepSonar, prefetchPing],
  commands: [Ping, PlaceMarker, RenameMarker, RemoveMarker],
  setupPlayer: (world, entity) => attach(world, entity, Sonar),
};
