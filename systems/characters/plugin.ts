import { Character, CharacterControls } from '../../components/character.js';
import { findPlayer } from '../../components/player.js';
import type { Plugin } from '../../components/plugin.js';
import { setVelocity } from '../../components/pose.js';
import { Hull } from '../../components/submarine.js';
import { attach, defineOverride, has, isDeclared } from '../../src/ecs/index.js';
import { Teleport } from '../players/commands.js';
import { ControlCharacter } from './commands.js';
import { moveCharacters } from './move-characters.js';

const stopOnTeleport = defineOverride({
  command: Teleport,
  apply(world, request, next) {
    next(request);
    const entity = findPlayer(world);
    if (entity !== undefined && has(world, entity, Character)) setVelocity(world, [0, 0, 0], entity);
  },
});

/** Things that walk, jump and swim. Each player who has no submarine is one. */
export const characters: Plugin = {
  name: 'characters',
  needs: ['terrain'],
  components: [Character, CharacterControls],
  systems: [moveCharacters],
  commands: [ControlCharacter],
  overrides: [stopOnTeleport],
  setupPlayer(world, entity) {
    if (!isDeclared(world, Hull) || !has(world, entity, Hull)) attach(world, entity, Character);
  },
};
