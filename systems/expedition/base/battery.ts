import { Controls, defineSystem, playersOf, positionOf, store, TICK_SECONDS, type World } from '../../public.js';
import { hasFound, isExpedition, Kit } from '../components.js';
import { failDive } from '../failure.js';
import { nearest } from '../places.js';
import { Outpost } from './components.js';
import { equipmentOf } from './upgrades.js';

/** What each thing draws, where full throttle draws 1. A submarine at rest draws nothing. */
const DRAW = { lift: 0.4, drill: 0.4, pump: 2.5 };
/** Metres a second that a careful pilot makes good on the way home, and the seconds to keep in hand besides. */
const HOMEWARD_SPEED = 8;
const RESERVE_SECONDS = 15;
/** A share of the battery that never counts as low. */
const PLENTY = 0.7;

/** The share of a full battery that it takes to be sure of the nearest outpost. */
export function batteryToReturn(world: World, player: number): number {
  const [outpost] = nearest(world, Outpost, positionOf(world, player));
  return outpost ? (outpost.range / HOMEWARD_SPEED + RESERVE_SECONDS) / equipmentOf(world).battery : 0;
}

/** It begins with the first find, and only where there is an outpost to recharge at. */
export const drainBatteries = defineSystem({
  name: 'hadal:drainBatteries',
  run(world) {
    if (!isExpedition(world) || !hasFound(world, 'bell')) return;
    const [{ throttle, lift, drill, deposit }, { battery, isLow, pumping, dockedAt }] = [
      store(world, Controls),
      store(world, Kit),
    ];
    for (const player of playersOf(world)) {
      const draw =
        Math.max(Math.abs(throttle[player]), DRAW.lift * Math.abs(lift[player])) +
        DRAW.drill * (drill[player] | deposit[player]) +
        DRAW.pump * Math.sign(pumping[player]);
      const needed = batteryToReturn(world, player);
      isLow[player] = Number(battery[player] < Math.min(PLENTY, needed + (isLow[player] ? PLENTY / 2 : 0)));
      if (draw === 0 || dockedAt[player] || needed === 0) continue;
      battery[player] = Math.max(0, battery[player] - (draw * TICK_SECONDS) / equipmentOf(world).battery);
      if (battery[player] === 0) failDive(world, player, 'battery');
    }
  },
});
