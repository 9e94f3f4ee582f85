import { isDeclared, resource, send, type World } from '../src/ecs/index.js';
import type { PresetName } from '../src/terrain/presets.js';
import * as expedition from '../systems/expedition/index.js';

interface GameMode {
  readonly label: string;
  /** The only terrain that it can be played in. */
  readonly terrain?: PresetName;
  begin?(world: World): void;
  /** Makes it a Sandbox. */
  end?(world: World): void;
  isOn?(world: World): boolean;
}

const modes = {
  sandbox: { label: 'Sandbox' },
  expedition: {
    label: 'Expedition',
    terrain: 'ocean',
    begin: (world) => send(world, expedition.ChooseMode, { mode: 'expedition' }),
    end: (world) => send(world, expedition.ChooseMode, { mode: 'sandbox' }),
    isOn: (world) =>
      isDeclared(world, expedition.Expedition) && resource(world, expedition.Expedition).mode === 'expedition',
  },
} satisfies Record<string, GameMode>;

export type Mode = keyof typeof modes;

/** The ways to play a new world. */
export const MODES: Record<Mode, GameMode> = modes;
export const MODE_NAMES = Object.keys(modes) as Mode[];

/** What a first visit to the page plays. */
export const FIRST_VISIT_MODE = MODE_NAMES.at(-1);

export const modeOf = (world: World): Mode => MODE_NAMES.find((mode) => MODES[mode].isOn?.(world)) ?? 'sandbox';
