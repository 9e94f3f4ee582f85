import { defineResource, resource, type World } from '../../../src/ecs/index.js';
import { hardEdit } from '../../../src/edits/edit.js';
import { scale, type ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Aim } from '../../input/view-plugin.js';
import { noticesOf } from '../../ui/game.js';
import { isTooLargeToSend } from '../cost.js';

export const [COPY_TOOL, STAMP_TOOL] = ['hadal:copy', 'hadal:stamp'];
/** Metres along a stamp's longest side. */
export const STAMP_SIZES = { min: 4, max: 192, step: 2 };
export const STAMP_COLOURS = { add: '#7CF29A', cut: '#FF7A59', replace: '#FFD866' };

/** The volume that the Stamp tool has. Its code is loaded with the first one. */
interface HeldVolume {
  /** Its sides, as shares of the longest. */
  readonly proportions: ReadonlyVec3;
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

export const rotationOf = ({ turn, tilt }: Settings) => scale([turn, tilt, 0], Math.PI / 180);

/** The largest size up to `most` at which a stamp of these proportions can be made. For a guest that is limited. */
export function largestSize(world: World, most: number, proportions: ReadonlyVec3, rotation?: ReadonlyVec3): number {
  const box = { ...hardEdit('stamp', [0, 0, 0], [0, 0, 0], 0), shape: 'box', rotation } as const;
  let size = most;
  while (isTooLargeToSend(world, [{ ...box, reach: scale(proportions, size / 2) }])) size -= STAMP_SIZES.step;
  return size;
}

/** The same for what is held, as it is turned. By default it gives the size that a stamp would have now. */
export function stampSize(world: World, most = stampSettings(world).size): number {
  const settings = stampSettings(world);
  return largestSize(world, most, settings.held?.proportions ?? [1, 1, 1], rotationOf(settings));
}

export const STAMP_TOPIC = 'stamp';
export const sayOfStamp = (world: World, text: string): void =>
  noticesOf(world).show(STAMP_TOPIC, text, { seconds: 8 });
