// What a plugin can add to the game's interface. The built-in tools, keys and panels use the same shapes.
import type { Plugin } from '../../components/plugin.js';
import type { World } from '../../src/ecs/index.js';
import type { ReadonlyVec3 } from '../../src/math/vector.js';
import type { Preview } from '../render/materials/outline.js';
import type { Readings } from '../render/show-display.js';
import type { Visual } from '../render/visual.js';
import type { RockHit } from '../terrain/queries.js';
import type { Binding } from './bindings.js';

/** A plugin with a view half, which only the game reads. */
export interface ViewPlugin extends Plugin {
  readonly view?: {
    readonly tools?: readonly Tool[];
    readonly keys?: readonly Binding[];
    readonly panels?: readonly Panel[];
    readonly visuals?: readonly Visual[];
    /** From `definePlant`. */
    readonly plants?: readonly { readonly name: string }[];
    readonly mapSymbols?: readonly MapSymbolSource[];
  };
}

/** The ray from the camera through the pointer, and the first rock on it. */
export interface Aim {
  readonly from: ReadonlyVec3;
  readonly direction: ReadonlyVec3;
  /** Metres that the ray was followed. */
  readonly reach: number;
  readonly hit: RockHit | undefined;
}

/** A button on the toolbar. Tools run in frames, so they change the world only by sending commands. */
export interface Tool {
  /** Unique among a game's tools. `putToolsAway` and `controlsFor` take it. */
  readonly name: string;
  readonly label: string;
  /** SVG path data, stroked in a 24 by 24 box. */
  readonly icon?: string;
  readonly settings?: readonly Setting[];
  /**
   * The button went down. What this returns is called at once, then at a steady rate until the button comes up.
   * A tool without it leaves the mouse to steer.
   */
  press?(world: World): (aim: Aim) => void;
  /** The button came up. It is not called for a press that a pause, an undo or another tool cut short. */
  release?(world: World, aim: Aim): void;
  /** What to outline on the rock this frame. */
  preview?(world: World, aim: Aim, isHeld: boolean): Preview | undefined;
  /**
   * Makes it gear, which needs no pointer: its digit and its button use it at once, and the tool in hand stays.
   * A gamepad chooses it with the d-pad, and uses it with LT.
   */
  use?(world: World): void;
  /** Gear that has this is used again so many ticks apart, for as long as its control is held. */
  readonly repeatTicks?: number;
  /** Whether gear's button is lit. */
  isOn?(world: World): boolean;
  /** The name of another tool. This one then has no digit of its own, and has that one's while that is put away. */
  readonly standsInFor?: string;
}

/** A control shown while its tool is chosen. The tool's plugin keeps the value, in a resource that is not saved. */
export type Setting = Slider | Choice;

/** A tool's setting that is a number. */
export interface Slider {
  readonly label: string;
  readonly min: number;
  /** Or a function, for a limit that depends on the world. */
  readonly max: number | ((world: World) => number);
  readonly step: number;
  /** The mouse wheel moves it, a step a notch. */
  readonly wheel?: boolean;
  /** Gives the text shown beside it, such as the value with its unit. */
  format?(value: number): string;
  /** Asked whenever the slider is drawn. */
  get(world: World): number;
  /** Called as the player moves it. It runs outside the tick, so it may change no saved state. */
  set(world: World, value: number): void;
}

export const maxOf = (world: World, { max }: Slider): number => (typeof max === 'function' ? max(world) : max);

/** One with a `colour` is shown as a swatch. */
type Choices<Value extends string = string> = readonly { readonly name: Value; readonly colour?: string }[];

/** A tool's setting that is one of a list. */
export interface Choice<Value extends string = string> {
  readonly label: string;
  /** Or a function, for a list that depends on the world. */
  readonly choices: Choices<Value> | ((world: World) => Choices<Value>);
  /** Gives the name of the choice to show as chosen. */
  get(world: World): Value;
  /** Called when the player chooses. It runs outside the tick, so it may change no saved state. */
  set(world: World, value: Value): void;
}

/** Called a few times a second while a map shows. */
export type MapSymbolSource = (world: World) => Iterable<MapSymbol>;

/** An icon on the minimap and the full map. */
export interface MapSymbol {
  readonly position: ReadonlyVec3;
  /** `#RRGGBB`. */
  readonly colour: string;
  /** SVG path data, stroked in a 24 by 24 box. Default: a ring. */
  readonly icon?: string;
  /** Written beside it on the full map. */
  readonly label?: string;
  /** Whether it shows even where its position is unexplored. */
  readonly throughFog?: boolean;
}

export const DOCKS = ['left', 'right', 'top', 'over'] as const;

/** HTML laid over the game. */
export interface Panel {
  readonly name: string;
  /** Left and right stack up from the bottom corners. `over` fills the picture, over the other panels. Default: right. */
  readonly dock?: (typeof DOCKS)[number];
  /** Keys that show and hide it, and their line in the help. */
  readonly toggle?: Pick<Binding, 'codes' | 'label'>;
  /** Whether it starts hidden. */
  readonly hidden?: boolean;
  /** Called once, as the game starts. */
  create(context: PanelContext): PanelView;
}

/** What a panel may read. It changes the world only by sending commands. */
export interface PanelContext {
  readonly world: World;
  /** Gives `sim.stats()`. */
  readonly stats: () => Record<string, number>;
  /** What the last frame cost this thread. */
  readonly busyMilliseconds: () => number;
}

/** A panel's element, which the game puts in its dock. */
export interface PanelView {
  readonly node: HTMLElement;
  /** Called each frame unless the panel is hidden. */
  show?(readings: Readings): void;
}
