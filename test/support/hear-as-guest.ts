import { Inbox } from '../../app/net/host/inbox.js';
import type { World } from '../../src/ecs/index.js';
import { registryOf } from '../../src/ecs/registry.js';
import type { SentCommand } from '../../src/ecs/saved-data.js';

/** Makes a world a guest's and its own host: what is sent is judged as a guest's is. Gives the refusals. */
export function hearAsGuest(world: World): string[] {
  const refusals: string[] = [];
  const inbox = new Inbox(world, 1, (text) => refusals.push(text));
  inbox.credit = Infinity;
  registryOf(world).outbox = (commands: SentCommand[]) => {
    inbox.receive([[0, commands]], 0);
    inbox.admitNext();
  };
  return refusals;
}
