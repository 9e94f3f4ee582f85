import { send, type World } from '../../../src/ecs/index.js';
import type { Binding } from '../../input/bindings.js';
import { endStroke } from '../../input/toolbox.js';
import { Redo, rewindDepth, Undo } from '../commands.js';

export const canRewind = (world: World, way: 'undo' | 'redo'): boolean => rewindDepth(world, way) > 0;

/** Ends the stroke under way too, which would otherwise go on by joining an older one. */
export function rewind(world: World, way: 'undo' | 'redo'): void {
  endStroke(world);
  if (canRewind(world, way)) send(world, way === 'undo' ? Undo : Redo, undefined);
}

export const historyKeys: readonly Binding[] = [
  {
    codes: ['KeyZ'],
    name: 'Undo',
    pad: 'Down',
    label: 'Undo, redo',
    shortcut: true,
    press: (world) => rewind(world, 'undo'),
  },
  {
    codes: ['KeyY', 'Shift+KeyZ'],
    name: 'Redo',
    pad: 'Up',
    label: 'Undo, redo',
    shortcut: true,
    press: (world) => rewind(world, 'redo'),
  },
];
