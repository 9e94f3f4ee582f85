// What the host can type while it serves.
import { createInterface } from 'node:readline';
import { newToken } from '../../../src/net/protocol.js';
import { messageOf, oneOfNames } from '../../../src/validation/parse.js';
import { modeOf, MODES } from '../../modes.js';
import type { Server } from '../../net/index.js';
import type { Simulation } from '../../simulation.js';

export interface Controls {
  readonly sim: Simulation;
  readonly server: Server;
  /** Makes this the secret, keeps it, and prints the new link. */
  invite(secret: string): void;
}

const HELP = `players      list those who have a submarine here
remove ID    remove a player, by number or name; "remove away" removes all who are not connected
invite       replace the link; those who are connected stay
sandbox      end an Expedition, and allow every tool`;

function listPlayers({ server: { guests } }: Controls): string {
  const lines = guests.map(
    ({ id, name, isConnected }) => `${String(id).padStart(3)}  ${name}${isConnected ? '' : ' (away)'}`,
  );
  return lines.join('\n') || 'Nobody has joined.';
}

function remove({ server }: Controls, who: string): string {
  const { guests } = server;
  const byId = guests.filter(({ id, isConnected }) => (who === 'away' ? !isConnected : String(id) === who));
  // A guest could call themselves by another's number, so numbers are never names.
  const byName = /^(\d+|away)$/.test(who) ? [] : guests.filter(({ name }) => name.toLowerCase() === who.toLowerCase());
  if (byName.length > 1)
    return `Several players have that name. Give a number: ${byName.map(({ id }) => id).join(', ')}.`;
  if (byId.length + byName.length === 0) return 'There is no such player. Type players for their numbers.';
  for (const { id } of [...byId, ...byName]) server.remove(id);
  return 'The link would let them in again under another name. Type invite to replace it.';
}

function makeSandbox({ sim: { world } }: Controls): string {
  const mode = MODES[modeOf(world)];
  mode.end?.(world);
  return mode.end ? `The ${mode.label} has ended.` : 'This is a Sandbox already.';
}

const ORDERS: Record<string, (controls: Controls, rest: string) => string> = {
  players: listPlayers,
  remove,
  invite: (controls) => (controls.invite(newToken()), 'Earlier links no longer work.'),
  sandbox: makeSandbox,
  help: () => HELP,
};

export function obey(controls: Controls, line: string): string | undefined {
  const [, word, rest] = /^\s*(\S*)\s*(.*?)\s*$/s.exec(line)!;
  if (word === '') return undefined;
  if (!Object.hasOwn(ORDERS, word)) return `Expected ${oneOfNames(word, Object.keys(ORDERS))}.`;
  try {
    return ORDERS[word](controls, rest);
  } catch (error) {
    return messageOf(error);
  }
}

/** Reads orders from stdin. Its end is not the host's. It gives what stops the reading. */
export function openConsole(controls: Controls, say: (text: string) => void): () => void {
  const lines = createInterface({ input: process.stdin.on('error', () => {}) }).on('error', () => {});
  lines.on('line', (line) => {
    const answer = obey(controls, line);
    if (answer) say(answer);
  });
  return () => (lines.close(), void process.stdin.destroy());
}
