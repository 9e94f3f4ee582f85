import type { Plugin } from '../../components/plugin.js';
import { BaseTerrain } from '../../components/terrain.js';
import { defineSystem, resource } from '../../src/ecs/index.js';
import { clamp } from '../../src/math/vector.js';
import { preferencesOf } from '../input/preferences.js';
import { focusOf } from '../render/pose.js';
import { Stage } from '../render/stage.js';
import { audibleSoundscape, Speaker } from './speaker.js';

/** Metres down at which the ambience is at its darkest. */
const DARKEST_DEPTH = 1000;
const IDLE = { effort: 0, speed: 0, drilling: 0, cutting: 0 };

const playSounds = defineSystem({
  name: 'playSounds',
  phase: 'view',
  run(world) {
    const { seaLevel, look } = resource(world, BaseTerrain);
    // A dry place sounds as the open air does, however deep it is.
    const isDry = resource(world, Stage).water.uniforms.dryPlaces.x > 0;
    const metres = isDry ? 0 : (seaLevel ?? look.daylightHeight) - focusOf(world).position[1];
    const depth = clamp(metres / DARKEST_DEPTH, 0, 1);
    const { motors = IDLE } = resource(world, Speaker);
    audibleSoundscape(world)?.follow({ ...motors, depth }, preferencesOf(world).volume);
  },
});

/** Keeps the volume, the ambience and the sound of the motors up to date. */
export const audio: Plugin = { name: 'hadal:audio', systems: [playSounds] };
