// What the guide says, and how a sentence comes to name the player's own controls.
import { chosenTool, deviceInUse } from '../../../public-view.js';
import type { ReadonlyVec3, World } from '../../../public.js';
import type { Gear } from '../../gear/use-gear.js';
import { labelOf, toolNameOf } from '../gear-tools.js';
import { keysFor } from '../keys.js';

/** Text, with lists in it: of actions as it is written, and of their keys as it is shown. */
export type Prompt = readonly (string | { readonly controls: readonly string[] })[];

export interface Target {
  readonly position: ReadonlyVec3;
  /** The stable id of something that moves, which the marker then follows. */
  readonly follows?: number;
  /** Only its direction is known. */
  readonly isFaint?: boolean;
  /** Written before its range. */
  readonly label?: string;
}

export interface Advice {
  readonly prompt: Prompt;
  /** The goal in a few words, which stay when the guide is folded. */
  readonly heading?: string;
  /** For the gold marker. */
  readonly target?: Target;
  /** Something by the way, which gets a marker of its own. */
  readonly aside?: Target;
  /** A warning is never folded away. */
  readonly warning?: 'caution' | 'danger';
  /** A button beside the words. */
  readonly offer?: 'hint' | 'workshop';
}

/** A template tag. */
export const say = (texts: TemplateStringsArray, ...parts: (string | Prompt)[]): Prompt =>
  texts.flatMap((text, place) => [text, parts[place] ?? []].flat()).filter((part) => part !== '');

export const control = (...actions: string[]): Prompt => [{ controls: actions }];

/** How the device in use is spoken of. A touch stick has a label, and a gamepad's is called "Left stick" already. */
export function phrasesFor(world: World) {
  const device = deviceInUse(world);
  const press = device === 'touch' ? 'tap' : 'press';
  const stick = (...actions: string[]): Prompt =>
    device === 'keyboard' ? control(...actions) : say`the ${control(...actions)}${device === 'touch' ? ' stick' : ''}`;
  const isOnPad = device === 'gamepad';
  const choosing = (label: string) => `choose ${label} with the d-pad, and `;
  const ahead = device === 'keyboard' ? say`hold ${control('Ahead')}` : say`push ${stick('Ahead')} up`;

  function use(gear: Gear): Prompt {
    const name = toolNameOf(gear);
    const first = isOnPad && chosenTool(world)?.name !== name ? choosing(labelOf(gear)) : '';
    return say`${first}${gear === 'air' || gear === 'pump' ? 'hold' : press} ${control(name)}`;
  }

  return {
    stick,
    ahead,
    use,
    ping: device === 'touch' ? say`Tap ${control('Ping')} to listen` : say`Press ${control('Ping')} to ping`,
    drill: say`Hold ${control('Drill')} and ${ahead}`,
    deposit: say`${isOnPad && chosenTool(world)?.use ? choosing('Pilot') : ''}hold ${control('Deposit rock')}`,
    workshop: device === 'touch' ? say`Open the workshop` : say`Press ${control('Logbook')}`,
    orMouse: device === 'keyboard' ? ', or click and move the mouse' : '',
  };
}

export type Phrases = ReturnType<typeof phrasesFor>;

/** Puts keys in the place of actions. An instruction that needs an action with no key gives way to how to bind one. */
export function withKeys(world: World, prompt: Prompt): Prompt {
  const actions = prompt.flatMap((part) => (typeof part === 'string' ? [] : part.controls));
  const unbound = actions.find((action) => keysFor(world, action).length === 0);
  if (!unbound)
    return prompt.map((part) => (typeof part === 'string' ? part : { controls: keysFor(world, ...part.controls) }));
  const lead = prompt.slice(
    0,
    prompt.findIndex((part) => typeof part !== 'string'),
  ) as string[];
  const state = /^.*[.!] /.exec(lead.join(''))?.[0] ?? '';
  return [`${state}“${unbound.startsWith('hadal:') ? 'That gear' : unbound}” has no key. Give it one in Settings.`];
}
