import { signal, type Signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import type { Binding } from '../input/bindings.js';
import type { Stick } from '../input/devices.js';
import type { MenuPress } from '../input/menu-pad.js';

/** Something that opens over the picture, or beside it. It is known by identity, so define each one once. */
export interface Layer {
  /** Its title, which a screen reader speaks. */
  readonly name: string;
  /**
   * A `screen` fills the picture. A `dialog` has a title and Close, and scrolls. A `card` is small, and a click beside it
   * closes it. Each of those makes what is under it inert. A `side` takes room beside them all, and stops nothing.
   */
  readonly look: 'screen' | 'dialog' | 'card' | 'side';
  readonly View: ComponentType;
  /** The game's actions, by name or label, that work through it besides those that work in a pause. Without this, none. */
  readonly passes?: readonly string[];
  /** Called however it was closed. */
  onClose?(): void;
}

/** What an open layer does with input before anything else sees it. Each gives true if it used it. */
export interface LayerInput {
  /** Keys that the focused control needs do not come here. */
  key?(event: KeyboardEvent): boolean;
  /** Called each frame while it is on top. `press` is absent in most. */
  pad?(press: MenuPress | undefined, sticks: Partial<Record<'move' | 'look', Stick>>, seconds: number): boolean;
}

/** The open layers. What was opened last lies on top, and has the keyboard and the gamepad. */
export class LayerStack {
  /** Lowest first. */
  readonly all: Signal<readonly Layer[]> = signal([]);
  readonly inputs = new Map<Layer, LayerInput>();

  /** Of those that cover the picture. */
  get top(): Layer | undefined {
    return this.all.value.findLast(({ look }) => look !== 'side');
  }

  /** True even while another layer covers it. */
  isOpen(layer: Layer): boolean {
    return this.all.value.includes(layer);
  }

  /** One that is open already comes to the top. */
  open(layer: Layer): void {
    if (this.all.peek().at(-1) !== layer) this.all.value = [...this.all.peek().filter((each) => each !== layer), layer];
  }

  /** Calls its `onClose`. Closing one that is not open does nothing. */
  close(layer: Layer): void {
    if (!this.isOpen(layer)) return;
    this.all.value = this.all.peek().filter((each) => each !== layer);
    layer.onClose?.();
  }

  /** Closes a layer that can be seen, and otherwise shows it. */
  toggle(layer: Layer): void {
    if (layer.look === 'side' ? this.isOpen(layer) : this.top === layer) this.close(layer);
    else this.open(layer);
  }

  /** Whether one of the game's actions works now. */
  allows({ name, label, hold, whilePaused = false }: Binding): boolean {
    const { top } = this;
    if (!top) return true;
    return !hold && top.passes !== undefined && (whilePaused || top.passes.includes(name ?? label));
  }
}
