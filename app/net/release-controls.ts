import { send, type World } from '../../src/ecs/index.js';
import { registryOf } from '../../src/ecs/registry.js';
import { ControlCharacter } from '../../systems/characters/commands.js';
import { isExpected } from '../../systems/players/commands.js';
import { AT_REST, Control } from '../../systems/submarine/commands.js';

const RELEASES = [
  [Control.name, AT_REST],
  [ControlCharacter.name, { forward: 0, strafe: 0, yaw: 0, pitch: 0, lift: 0, jump: false }],
] as const;

/** For a player whose keys will never be seen to come up, in a world that goes on without them. */
export function releaseControls(world: World, player: number): void {
  if (!isExpected(world, player)) return;
  for (const [name, input] of RELEASES) if (registryOf(world).commands.has(name)) send(world, name, input, player);
}
