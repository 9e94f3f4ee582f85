// Which player each guest is. The world keeps that, so it is saved along with the submarines that it speaks of.
import { createHash } from 'node:crypto';
import { findPlayer, Guest, Player, playersOf } from '../../../components/player.js';
import { positionOf } from '../../../components/pose.js';
import { Edits } from '../../../components/terrain.js';
import { FIRST_PLAYER } from '../../../src/ecs/commands.js';
import { has, isDeclared, query, resource, send, store, type World } from '../../../src/ecs/index.js';
import { along, clamp, perAxis, type Vec3 } from '../../../src/math/vector.js';
import { WORLD_REACH } from '../../../src/validation/fields.js';
import { AddPlayer, isExpected, Leave, nextPlayerId } from '../../../systems/players/commands.js';
import { Arrive, Depart } from '../../../systems/players/guests.js';
import { raycast } from '../../../systems/terrain/queries.js';
import { releaseControls } from '../release-controls.js';

/** Metres from another player at which a newcomer arrives, and that are kept from rock. */
const ARRIVAL_GAP = 7;
const CLEARANCE = 2;
/** Radians between one newcomer's bearing and the next's: the golden angle, so that none repeats. */
const BEARING_STEP = 2.39996;

/** Every guest can read the world, so it holds only this hash of their keys. */
export const seatOf = (key: string): string => createHash('sha256').update(key).digest('hex').slice(0, 32);

export interface Seat {
  readonly player: number;
  readonly name: string;
  readonly seat: string;
}

/** Those who stay, once the commands that wait have been applied. */
export function seatsIn(world: World): Seat[] {
  const [{ id }, guest] = [store(world, Player), store(world, Guest)];
  return query(world, [guest])
    .map((entity) => ({ player: id[entity], name: guest.name[entity], seat: guest.seat[entity] }))
    .filter(({ player }) => isExpected(world, player));
}

/** Whether a guest who became player 1 would take nothing of anybody's. */
export function isFirstPlayerFree(world: World): boolean {
  const entity = findPlayer(world, FIRST_PLAYER);
  if (entity === undefined || has(world, entity, Guest)) return false;
  const depth = (way: 'undo' | 'redo') => resource(world, Edits).strokes.depth(way, FIRST_PLAYER);
  return !isDeclared(world, Edits) || depth('undo') + depth('redo') === 0;
}

/** Beside a guest who is playing, or else beside any player. */
function arrivalPlace(world: World, id: number): Vec3 | undefined {
  const present = playersOf(world);
  const other = present.find((entity) => has(world, entity, Guest)) ?? present.at(0);
  if (other === undefined) return undefined;
  const from = positionOf(world, other);
  const way: Vec3 = [Math.cos(id * BEARING_STEP), 0, Math.sin(id * BEARING_STEP)];
  const rock = isDeclared(world, Edits) ? raycast(world, from, way, ARRIVAL_GAP + CLEARANCE) : undefined;
  const place = along(from, way, rock ? Math.max(0, rock.distance - CLEARANCE) : ARRIVAL_GAP);
  return perAxis((axis) => clamp(place[axis], -WORLD_REACH, WORLD_REACH));
}

export function addPlayer(world: World): number {
  const id = nextPlayerId(world);
  send(world, AddPlayer, { id, spawn: arrivalPlace(world, id) });
  return id;
}

export const arrive = (world: World, { player, name, seat }: Seat): void => send(world, Arrive, { name, seat }, player);

/** With `forGood` the submarine goes, unless it is player 1's, on whom plugins may rely. */
export function depart(world: World, player: number, forGood: boolean): void {
  if (!isExpected(world, player)) return;
  releaseControls(world, player);
  if (forGood && player !== FIRST_PLAYER) send(world, Leave, undefined, player);
  else send(world, Depart, { forGood }, player);
}
