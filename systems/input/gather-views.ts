import * as z from 'zod/mini';
import { defineResource } from '../../src/ecs/index.js';
import { callable, colour, flag, numberIn, oneOf, positiveUpTo } from '../../src/validation/fields.js';
import { InputError, parse, refuse } from '../../src/validation/parse.js';
import type { Visual } from '../render/visual.js';
import { HELM_NAMES, type Binding } from './bindings.js';
import { PAD_BUTTONS } from './pad-buttons.js';
import { DOCKS, type MapSymbolSource, type Panel, type Tool, type ViewPlugin } from './view-plugin.js';

const text = z.string({ error: 'some text' }).check(z.minLength(1, { error: 'some text' }));
const listOf = (item: z.ZodMiniType) => z.array(item, { error: 'a list' });

const slider = z.strictObject({
  label: text,
  min: z.number(),
  max: z.union([z.number(), callable], { error: 'a number, or a function that gives one' }),
  step: z.number().check(z.gt(0, { error: 'a number above 0' })),
  wheel: z.optional(flag),
  format: z.optional(callable),
  get: callable,
  set: callable,
});

const choice = z.strictObject({
  label: text,
  choices: z.union([listOf(z.strictObject({ name: text, colour: z.optional(colour) })), callable], { error: 'a list' }),
  get: callable,
  set: callable,
});

const tool = z.strictObject({
  name: text,
  label: text,
  icon: z.optional(text),
  settings: z.optional(listOf(z.looseObject({}))),
  press: z.optional(callable),
  release: z.optional(callable),
  preview: z.optional(callable),
  use: z.optional(callable),
  repeatTicks: z.optional(numberIn(1, 3840)),
  isOn: z.optional(callable),
  standsInFor: z.optional(text),
});

const key = z.strictObject({
  codes: listOf(text),
  label: text,
  hold: z.optional(z.strictObject(Object.fromEntries(HELM_NAMES.map((name) => [name, z.optional(numberIn(-1, 1))])))),
  press: z.optional(callable),
  shortcut: z.optional(flag),
  name: z.optional(text),
  pad: z.optional(oneOf(PAD_BUTTONS)),
  touch: z.optional(text),
  whilePaused: z.optional(flag),
});

const panel = z.strictObject({
  name: text,
  dock: z.optional(oneOf(DOCKS)),
  toggle: z.optional(z.strictObject({ codes: listOf(text), label: text })),
  hidden: z.optional(flag),
  create: callable,
});

const clip = z.strictObject({
  name: z.optional(text),
  speed: z.optional(z.number()),
  loop: z.optional(flag),
  seconds: z.optional(z.number()),
});

const visual = z.strictObject({
  component: z.looseObject({ name: text, fields: z.looseObject({}) }, { error: 'a component' }),
  create: z.optional(callable),
  model: z.optional(z.union([text, z.instanceof(URL)], { error: 'the address of a .glb or .gltf' })),
  scale: z.optional(positiveUpTo(1e6)),
  clip: z.nullish(z.union([text, clip, callable], { error: 'the name of a clip, or a function' })),
  preload: z.optional(flag),
});

const viewSchema = z.strictObject({
  tools: z.optional(listOf(tool)),
  keys: z.optional(listOf(key)),
  panels: z.optional(listOf(panel)),
  visuals: z.optional(listOf(visual)),
  plants: z.optional(listOf(z.looseObject({ name: text }))),
  mapSymbols: z.optional(listOf(callable)),
});

export interface GatheredViews {
  tools: Tool[];
  keys: Binding[];
  panels: Panel[];
  visuals: Visual[];
  mapSymbols: MapSymbolSource[];
}

/** The lists of every plugin's view half, in the order of the plugins. */
export const Views = defineResource({
  name: 'views',
  saved: false,
  create: () => gatherViews([]),
});

/** Checks the plugins' view halves and joins them. Two tools or panels may not share a name, nor two bindings a key. */
export function gatherViews(plugins: readonly ViewPlugin[]): GatheredViews {
  const gathered: GatheredViews = { tools: [], keys: [], panels: [], visuals: [], mapSymbols: [] };
  const owners = new Map<string, string>();

  for (const plugin of new Set(plugins)) {
    // What is no plugin at all is refused with the rest of the options.
    if (plugin?.view === undefined) continue;
    const place = `plugin "${plugin.name}"`;
    const claim = (what: string) => {
      if (owners.has(what)) throw new InputError(`${place}: ${what} is already taken by ${owners.get(what)}`);
      owners.set(what, place);
    };
    parse(place, z.object({ view: viewSchema }), plugin);
    const { tools = [], keys = [], panels = [], visuals = [], mapSymbols = [] } = plugin.view;

    for (const { name, settings = [] } of tools) {
      claim(`tool "${name}"`);
      for (const each of settings) parse(`${place}, a setting of "${name}"`, 'choices' in each ? choice : slider, each);
    }
    for (const [n, each] of visuals.entries())
      if (!each.model && !each.create) refuse(place, `view.visuals[${n}].create`, undefined, 'a function, or a model');
    for (const { name } of panels) claim(`panel "${name}"`);
    const toggles = panels.flatMap(({ toggle }) => toggle ?? []);
    for (const code of [...keys, ...toggles].flatMap(({ codes }) => codes)) claim(`key "${code}"`);
    for (const { pad } of keys) if (pad) claim(`gamepad button "${pad}"`);

    gathered.tools.push(...tools);
    gathered.keys.push(...keys);
    gathered.panels.push(...panels);
    gathered.visuals.push(...visuals);
    gathered.mapSymbols.push(...mapSymbols);
  }
  return gathered;
}
