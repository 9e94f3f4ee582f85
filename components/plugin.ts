import * as z from 'zod/mini';
import type { EcsPlugin } from '../src/ecs/definitions.js';
import type { World } from '../src/ecs/index.js';
import { ecsPluginSchema, listOf, name } from '../src/ecs/plugin-schema.js';
import { registryOf } from '../src/ecs/registry.js';
import { liquidSchema, type Liquid } from '../src/liquid/kinds.js';
import { materialSchema, type MaterialDefinition } from '../src/materials/material.js';
import type { NodeKind } from '../src/terrain/nodes/define-node.js';
import { callable } from '../src/validation/fields.js';
import { InputError } from '../src/validation/parse.js';

/** A feature: what it declares is hashed, saved and replayed. */
export interface Plugin extends EcsPlugin {
  /** Kinds of recipe node, from `defineNode`. */
  readonly nodes?: readonly NodeKind[];
  /** What rock can be made of, from `defineMaterial`. */
  readonly materials?: readonly MaterialDefinition[];
  /** Kinds of liquid, from `defineLiquid`. */
  readonly liquids?: readonly Liquid[];
  /** Kinds of fish, from `defineSpecies`. The `life` plugin checks them. */
  readonly species?: readonly { readonly name: string }[];
  /** Runs once for each player: after `setup` for those who are there, and for the rest as they join. */
  setupPlayer?(world: World, entity: number): void;
  /** Runs in place of `setup` when it comes back to a world that has been saved without it. */
  resume?(world: World): void;
}

export const pluginSchema = z.extend(ecsPluginSchema, {
  nodes: listOf(z.looseObject({ name, compile: callable })),
  materials: listOf(materialSchema),
  liquids: listOf(liquidSchema),
  species: listOf(z.looseObject({ name })),
  setupPlayer: z.optional(callable),
  resume: z.optional(callable),
  /** The game checks what is in it; a headless world ignores it. */
  view: z.optional(z.looseObject({})),
});

export const pluginsOf = (world: World): readonly Plugin[] => registryOf(world).plugins;

/** Throws unless the world has the plugin that `user`, a method or an option, depends on. */
export function requirePlugin(world: World, name: string, user: string): void {
  if (pluginsOf(world).some((plugin) => plugin.name === name)) return;
  throw new InputError(`${user} needs the plugin "${name}", which this world is without`);
}
