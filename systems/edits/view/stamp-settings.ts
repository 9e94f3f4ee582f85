import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import type { Aim } from '../../input/view-plugin.js';
import { noticesOf } from '../../ui/game.js';

export const [COPY_TOOL, STAMP_TOOL] = ['hadal:copy', 'hadal:stamp'];
/** Metres along a stamp's longest side. */
export const STAMP_SIZES = { min: 4, max: 192, step: 2 };
export const STAMP_COLOURS = { add: '#7CF29A', cut: '#FF7A59', replace: '#FFD866' };

/** The volume that the Stamp tool has. Its code is loaded with the first one. */
interface HeldVolume {
  /** Without an aim it is hidden. */
  show(aim: Aim | undefined): void;
  stamp(aim: Aim): void;
  dispose(): void;
}

interface Settings {
  /** Metres along a side of the cube that Copy takes. */
  copySize: number;
  held?: HeldVolume;
  mode: keyof typeof STAMP_COLOURS;
  size: number;
  /** Degrees. */
  turn: number;
  tilt: number;
  /** The percentage of its height that is above the place pointed at. */
  height: number;
}

const StampSettings = defineResource({
  name: 'hadal:stampSettings',
  saved: false,
  create: (): Settings => ({ copySize: 12, mode: 'add', size: 12, turn: 0, tilt: 0, height: 50 }),
});

export const stampSettings = (world: World): Settings => resource(world, StampSettings);

export const STAMP_TOPIC = 'stamp';
export const sayOfStamp = (world: World, text: string): void =>
  noticesOf(world).show(STAMP_TOPIC, text, { seconds: 8 });
