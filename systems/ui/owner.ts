// The one owner of a shell's input: it decides who has the focus, and where each key, tap and gamepad press goes.
import { CLICKED, isForControl } from '../input/control-keys.js';
import { standardPads, stickOf, type Pad } from '../input/gamepad.js';
import { createMenuReader } from '../input/menu-pad.js';
import type { Layer, LayerStack } from './layers.js';
import { applyPress } from './pad-focus.js';

const TOP_LAYER = ':scope > .hadal-shell > .hadal-stage > [data-top]';
const TAPPED = 'button, a[href], summary, label, [data-tap]';

export class InputOwner {
  private shownTop: HTMLElement | null = null;
  private shownLayers: readonly Layer[] = [];
  /** Whether no key has gone down since the top layer came up. One that repeats then was meant for something else. */
  private isKeyStale = false;
  private isPointerLatest = false;
  /** Whether the latest click or move of the focus was to somewhere else on the page. */
  private isLeft = false;
  /** What had the focus in each layer, for when it is uncovered. */
  private readonly focusedIn = new WeakMap<Element, HTMLElement>();
  /** The focused element, then its ancestors. */
  private focusPath: HTMLElement[] = [];
  private pad: { scope: Element; read: ReturnType<typeof createMenuReader> } | undefined;

  /** `root` holds a `Shell`. `home` gives what has the focus while no layer is open. */
  constructor(
    private readonly root: HTMLElement,
    private readonly layers: LayerStack,
    signal: AbortSignal,
    private readonly home: () => HTMLElement | null = () => root,
  ) {
    root.addEventListener('keydown', (event) => this.routeKey(event), { signal });
    root.addEventListener('focusin', (event) => this.noteFocus(event), { signal });
    root.addEventListener('pointerdown', () => (this.isPointerLatest = true), { signal });
    root.addEventListener('click', ({ target, detail }) => detail > 0 && this.letGo(target, CLICKED), { signal });
    // A click on a list only opens it. A gamepad's changes are not trusted events.
    root.addEventListener(
      'change',
      ({ target, isTrusted }) => isTrusted && this.isPointerLatest && this.letGo(target, 'select'),
      { signal },
    );
    for (const type of ['pointerdown', 'focusin']) {
      document.addEventListener(type, () => (this.isLeft = true), { signal, capture: true });
      root.addEventListener(type, () => (this.isLeft = false), { signal, capture: true });
    }
    // Not every browser sends an event when the focused control is removed.
    const observer = new MutationObserver(() => this.mendFocus());
    observer.observe(root, { childList: true, subtree: true });
    signal.addEventListener('abort', () => observer.disconnect());
    tapWithAnyFinger(root, signal);
    keepDoubleClicksTogether(root, signal);
  }

  private get tree(): Document | ShadowRoot {
    return this.root.getRootNode() as Document | ShadowRoot;
  }

  private get focused(): Element | null {
    return this.tree.activeElement;
  }

  /** Nothing has the focus, and not because the player went to the host page, whose keys then scroll it. */
  private get isFocusLost(): boolean {
    return document.activeElement === document.body && !this.isLeft;
  }

  /** A shell inside this one, as a game in its page, looks after itself. */
  private owns(node: Element): boolean {
    return node.closest('.hadal-shell')?.parentElement === this.root;
  }

  private noteFocus(event: FocusEvent): void {
    const path = event.composedPath();
    this.focusPath = path.slice(0, path.indexOf(this.root)) as HTMLElement[];
    const top = this.shownTop;
    if (top && path.includes(top)) this.focusedIn.set(top, path[0] as HTMLElement);
    // Focus that comes from outside goes on to the top layer. From inside, it is Shift+Tab on its way out.
    else if (top && path[0] === this.root && !this.root.contains(event.relatedTarget as Node | null))
      this.focusTop(this.focusedIn.get(top));
  }

  private focusTop(preferred?: HTMLElement): void {
    const top = this.shownTop;
    const first = preferred?.isConnected ? preferred : top?.querySelector<HTMLElement>('[data-first]');
    (first ?? top ?? this.home())?.focus({ preventScroll: true });
  }

  /** Give this to the `Shell` as `onDrawn`. */
  readonly followLayers = (): void => {
    const top = this.root.querySelector<HTMLElement>(TOP_LAYER);
    const hasOpened = this.layers.all.peek().some((layer) => !this.shownLayers.includes(layer));
    this.shownLayers = this.layers.all.peek();
    if (hasOpened && this.root.contains(this.tree.pointerLockElement)) document.exitPointerLock();
    if (top === this.shownTop) return this.mendFocus();
    const mayTake =
      (this.root.contains(this.focused) || this.isFocusLost) && (top !== null || this.focusPath.length > 0);
    this.shownTop = top;
    this.isKeyStale = true;
    if (mayTake) this.focusTop(top ? this.focusedIn.get(top) : undefined);
  };

  /** When the focused control has gone, what took its place has the focus, or else the top layer. */
  private mendFocus(): void {
    const [control] = this.focusPath;
    if (!control || control.isConnected) return;
    const successor = this.focusPath.find((each) => each.isConnected)?.querySelector<HTMLElement>('[data-first]');
    this.focusPath = [];
    if (this.isFocusLost) this.focusTop(successor ?? undefined);
  }

  private routeKey(event: KeyboardEvent): void {
    const { top } = this.layers;
    const isBeside = event.target instanceof Element && event.target.closest('.hadal-layer[data-look=side]');
    this.isPointerLatest = false;
    this.isKeyStale &&= event.repeat;
    if (top && this.isKeyStale) event.preventDefault();
    if (!top || event.defaultPrevented || isForControl(event)) return;
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && !isBeside && this.layers.inputs.get(top)?.key?.(event)) return event.preventDefault();
    if (event.code !== 'Escape') return;
    event.preventDefault();
    if (!event.repeat) this.layers.close(top);
  }

  /** After a click on a button, Space must still drill and the arrows steer, or pan a map. In a dialog, they are its own. */
  private letGo(target: EventTarget | null, kinds: string): void {
    const control = target instanceof Element && target.closest(kinds);
    if (!control || !this.owns(control) || control.closest('.hadal-layer:is([data-look=dialog], [data-look=card])'))
      return;
    // Unless its own work has moved the focus.
    if (this.focused === control) this.focusTop();
  }

  /** What a gamepad works: the top layer, or else the base while a control there has the focus. */
  private padScope(isPadInUse: boolean): Element | undefined {
    const [control] = this.focusPath;
    const isOnBase = isPadInUse && control === this.focused && control.tabIndex === 0 && this.owns(control);
    return this.shownTop ?? (isOnBase ? control.closest('.hadal-base, .hadal-layer') : undefined) ?? undefined;
  }

  /** Call once a frame. Gives whether the interface has the gamepad. */
  update(pads: readonly (Pad | null)[], isPadInUse: boolean, seconds: number): boolean {
    const scope = this.padScope(isPadInUse);
    if (scope !== this.pad?.scope) this.pad = scope && { scope, read: createMenuReader() };
    // After a click, browsers draw no ring around a control that a script focuses.
    this.root.classList.toggle('hadal-padded', isPadInUse);
    if (!this.pad) return false;

    const [press] = this.pad.read(pads, seconds);
    const [{ top }, standard] = [this.layers, standardPads(pads)];
    const sticks = { move: stickOf(standard, 'move'), look: stickOf(standard, 'look') };
    if ((top && this.layers.inputs.get(top)?.pad?.(press, sticks, seconds)) || !press) return true;
    if (press !== 'B') applyPress(this.pad.scope, press);
    else if (top) this.layers.close(top);
    else this.focusTop();
    return true;
  }

  /** For when the frames stop. What is held down when they start again was meant for something else. */
  rest(): void {
    this.pad = undefined;
  }
}

/** A first click can move things, or replace its button. The second must not press whatever has come under the pointer. */
function keepDoubleClicksTogether(root: HTMLElement, signal: AbortSignal): void {
  let first: Element | null = null;
  function check(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest('button, a[href]') : null;
    if (event.detail <= 1) first = control;
    if (!control || control === first) return;
    event.preventDefault();
    event.stopPropagation();
  }
  root.addEventListener('click', check, { signal, capture: true });
}

/** Browsers make no click for a finger that lands while another is down, as one is on a stick. */
function tapWithAnyFinger(root: HTMLElement, signal: AbortSignal): void {
  const landed = new Map<number, HTMLElement>();
  function land(event: PointerEvent): void {
    const control = event.target instanceof Element && event.target.closest<HTMLElement>(TAPPED);
    if (event.pointerType !== 'touch' || event.isPrimary || event.defaultPrevented || !control) return;
    // Which also tells an outer shell that it has been seen to.
    event.preventDefault();
    landed.set(event.pointerId, control);
  }
  function lift({ type, pointerId, clientX, clientY }: PointerEvent): void {
    const control = landed.get(pointerId);
    if (!landed.delete(pointerId) || type === 'pointercancel') return;
    if (control!.contains((root.getRootNode() as Document).elementFromPoint(clientX, clientY))) control!.click();
  }
  root.addEventListener('pointerdown', land, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const) root.addEventListener(type, lift, { signal });
}
