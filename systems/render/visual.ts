import type { Material } from '@babylonjs/core/Materials/material.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Component, Fields, Values, World } from '../../src/ecs/index.js';

/** Draws each entity that has a component: with what `create` makes, with a `model`, or with both. */
export interface Visual<F extends Fields = Fields> {
  readonly component: Component<F>;
  /** Called in the first frame that finds the entity, whether it was spawned or loaded. A model follows its node. */
  create?(context: VisualContext): VisualView<F>;
  /** The address of a .glb or .gltf. All its copies are drawn together. */
  readonly model?: string | URL;
  /** Metres to a unit of the model. */
  readonly scale?: number;
  /** The model's animation, or what chooses it for an entity each frame. By default its first. */
  readonly clip?: ClipChoice | ClipChooser<F>['choose'];
  /** Whether the model is fetched as the game starts, and not when an entity first needs it. */
  readonly preload?: boolean;
}

/** As a method, so that a visual of any component is a `Visual`. */
interface ClipChooser<F extends Fields> {
  choose(latest: Values<F>, context: Pick<VisualContext, 'world' | 'entity'>): ClipChoice;
}

/** The name of an animation, or how to play one; `null` for none. */
export type ClipChoice =
  | string
  | null
  | undefined
  | {
      /** By default the first. */
      readonly name?: string;
      /** 1 by default. */
      readonly speed?: number;
      /** True by default. Otherwise it holds its last pose. */
      readonly loop?: boolean;
      /** The time to show, in place of playing it. */
      readonly seconds?: number;
    };

/** What a visual's `create` is given. */
export interface VisualContext {
  readonly world: World;
  readonly entity: number;
  readonly scene: Scene;
  /**
   * A material in the game's fog and light, shared by all who ask for the same one. `colour` is `#RRGGBB`;
   * a `glow` of 1 shows that colour in full in the dark.
   */
  readonly paint: (colour: string, glow?: number) => Material;
}

/** What draws one entity, for as long as it has the visual's component. */
export interface VisualView<F extends Fields = Fields> {
  /**
   * In world metres. If the entity has a `Transform`, it is placed and turned before each `update`, its nose along -z.
   * It is disposed, with its children but not their materials, when the component goes.
   */
  readonly node: Node;
  /**
   * Called each frame. In `shown`, `f32` and `f64` fields lie between the last two ticks, in step with the camera.
   * `latest` is for those that must not be blended, such as an angle that wraps.
   */
  update?(shown: Values<F>, latest: Values<F>): void;
  /** For whatever else `create` made. */
  dispose?(): void;
}

/** Infers the types of the fields that `update` and `clip` are given. A plugin lists it in `view.visuals`. */
export const defineVisual = <F extends Fields>(visual: Visual<F>): Visual<F> => visual;
