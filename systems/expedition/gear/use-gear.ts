// The gear works along the submarine's nose, so it needs no pointer, and a command cannot reach further than a pilot could.
import {
  attach,
  defineCommand,
  defineSystem,
  findPlayer,
  headingOf,
  Lamps,
  playersOf,
  positionOf,
  pour,
  pump,
  raycast,
  schemas,
  store,
  TICK_SECONDS,
  vec,
  z,
  type Vec3,
  type World,
} from '../../public.js';
import { equipmentOf } from '../base/upgrades.js';
import { isExpedition, Kit } from '../components.js';
import { launchCharge } from './charges.js';
import { toggleLine } from './tow-line.js';

export const GEAR = ['lamps', 'air', 'line', 'pump', 'charges'] as const;
export type Gear = (typeof GEAR)[number];

/** Ticks for which one use keeps the air tank or the pump working, and that other gear takes to be ready again. */
export const USE_TICKS = 32;
/** Air and the pump work in bursts this many ticks apart. */
const BURST_TICKS = 16;
/** Air rises 20 m in this time. */
const BUBBLE_TICKS = 160;
/** Cubic metres a second. */
const BLOWING_RATE = 40;
/** Metres ahead of the submarine's centre. */
const NOZZLE_REACH = 5;

/** Where air comes out and the pump draws: ahead of the nose, but short of any rock. */
export function nozzleOf(world: World, player: number): Vec3 {
  const [position, heading] = [positionOf(world, player), headingOf(world, player)];
  const room = raycast(world, position, heading, NOZZLE_REACH + 1)?.distance ?? Infinity;
  return vec.along(position, heading, Math.min(NOZZLE_REACH, room - 1));
}

/** The command that works a piece of the sender's gear. It does nothing until that has been built. */
export const UseGear = defineCommand({
  name: 'hadal:useGear',
  schema: z.strictObject({ gear: schemas.oneOf(GEAR) }),
  apply(world, { gear }) {
    const player = findPlayer(world);
    if (player === undefined || !isExpedition(world) || equipmentOf(world)[gear] === 0) return;
    const kit = store(world, Kit);
    if (gear === 'air') kit.blowing[player] = USE_TICKS;
    else if (gear === 'pump') kit.pumping[player] = USE_TICKS;
    else if (gear === 'lamps') kit.isDark[player] ^= 1;
    else if (gear === 'line') toggleLine(world, player);
    else if (kit.cooldown[player] === 0 && kit.charges[player] > 0) {
      kit.charges[player]--;
      kit.cooldown[player] = USE_TICKS;
      launchCharge(world, player);
    }
  },
});

const isBurst = (ticksLeft: number, tick: number) => ticksLeft > 0 && tick % BURST_TICKS === 0;

/** Runs the air tank and the pump, and sets the lamps. */
export const workGear = defineSystem({
  name: 'hadal:workGear',
  run(world) {
    const kit = store(world, Kit);
    for (const player of playersOf(world)) {
      const brightness = isExpedition(world) ? (kit.isDark[player] ? 0 : equipmentOf(world).lamps) : undefined;
      if (brightness !== undefined || kit.isDark[player]) attach(world, player, Lamps, { brightness: brightness ?? 1 });
      if (brightness === undefined) kit.isDark[player] = 0;
      const seconds = BURST_TICKS * TICK_SECONDS;
      const air = isBurst(kit.blowing[player], world.tick) ? Math.min(kit.air[player], BLOWING_RATE * seconds) : 0;
      if (air > 0) pour(world, { liquid: 'air', at: nozzleOf(world, player), volume: air });
      kit.air[player] -= air;
      if (air > 0) kit.bubbling[player] = BUBBLE_TICKS;
      if (isBurst(kit.pumping[player], world.tick))
        pump(world, { at: nozzleOf(world, player), volume: equipmentOf(world).pump * seconds });
      for (const ticks of [kit.blowing, kit.pumping, kit.cooldown, kit.bubbling])
        if (ticks[player] > 0) ticks[player]--;
    }
  },
});
