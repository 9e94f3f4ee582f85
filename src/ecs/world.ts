import * as bitecs from 'bitecs';
import { InputError, messageOf, oneOfNames, refuse } from '../validation/parse.js';
import { CommandQueue } from './commands.js';
import { TICK_PHASES, type Phase, type Plugin, type System, type World } from './definitions.js';
import { trackStableIds } from './entities.js';
import { deliverTickEvents, PendingEvents, takeBackTickEvents } from './events.js';
import { orderSystems, type Outline } from './order.js';
import { REGISTRY, registryOf, type Registry } from './registry.js';

/** What a system threw, with the system's name and the tick. */
export class SystemError extends Error {
  override name = 'SystemError';

  constructor(
    readonly system: string,
    readonly tick: number,
    cause: unknown,
  ) {
    super(`system "${system}" failed at tick ${tick}: ${messageOf(cause)}`, { cause });
  }
}

/** Gathers what the plugins declare, by name. Two plugins may share one definition, but not one name. */
export function gather<Owner extends { name: string }, Item extends { name: string }>(
  kind: string,
  plugins: readonly Owner[],
  itemsOf: (plugin: Owner) => readonly Item[] | undefined,
): Map<string, Item> {
  const items = new Map<string, Item>();
  const owners = new Map<string, string>();
  for (const plugin of plugins) {
    for (const item of itemsOf(plugin) ?? []) {
      if ((items.get(item.name) ?? item) !== item) {
        const plugins = `plugins "${owners.get(item.name)}" and "${plugin.name}"`;
        throw new InputError(`${kind} "${item.name}" is defined twice, by ${plugins}; expected a name of its own`);
      }
      items.set(item.name, item);
      owners.set(item.name, plugin.name);
    }
  }
  return items;
}

function chooseSystems(plugins: readonly Plugin[], outline: Outline): System[] {
  const known = [
    ...new Set([
      ...Object.values(outline).flat(),
      ...plugins.flatMap(({ systems = [] }) => systems.map(({ name }) => name)),
    ]),
  ];
  for (const { name, omit = [] } of plugins) {
    for (const omitted of omit)
      if (!known.includes(omitted)) refuse(`plugin "${name}"`, 'omit', omitted, oneOfNames(omitted, known));
  }
  const isKept = (system: System, owner: Plugin) =>
    owner.omit?.includes(system.name) || !plugins.some(({ omit }) => omit?.includes(system.name));
  return [
    ...gather('system', plugins, (plugin) => plugin.systems?.filter((system) => isKept(system, plugin))).values(),
  ];
}

const bookkeeping: Plugin = { name: 'ecs', resources: [CommandQueue, PendingEvents] };

/** `provide` sets the resources that come from outside. */
export function createWorld(plugins: readonly Plugin[], outline: Outline, provide?: (world: World) => void): World {
  const all = [bookkeeping, ...plugins];
  gather('plugin', all, (plugin) => [plugin]);
  const registry: Registry = {
    components: gather('component', all, (plugin) => plugin.components),
    resources: gather('resource', all, (plugin) => plugin.resources),
    commands: gather('command', all, (plugin) => plugin.commands),
    schedule: orderSystems(chooseSystems(all, outline), outline),
    stores: new Map(),
    values: new Map(),
    stableIds: [],
    entitiesByStableId: new Map(),
    lastStableId: 0,
    running: undefined,
    createBlank: () => createWorld(plugins, outline, provide),
  };
  const world = bitecs.createWorld({
    tick: 0,
    frame: { seconds: 0, elapsed: 0, alpha: 1, startedAt: 0 },
    [REGISTRY]: registry,
  });
  trackStableIds(world);
  provide?.(world);
  return world;
}

function runSystem(world: World, system: System, clock: 'tick' | 'frame'): void {
  const result: unknown = system.run(world);
  // What it did after an await would land outside the tick, where no replay sees it.
  if (clock === 'tick' && result instanceof Promise) throw new InputError('a tick system cannot be async');
}

function runSystems(world: World, systems: readonly System[], clock: 'tick' | 'frame'): void {
  const registry = registryOf(world);
  if (registry.running) throw new InputError('a system cannot step its own world');
  for (const system of systems) {
    registry.running = clock;
    try {
      if (registry.probe) registry.probe(system, () => runSystem(world, system, clock));
      else runSystem(world, system, clock);
    } catch (cause) {
      throw new SystemError(system.name, world.tick, cause);
    } finally {
      registry.running = undefined;
      bitecs.commitRemovals(world);
    }
  }
}

/** Leaves the world as the tick found it if nothing has changed yet, and otherwise marks it as torn. */
function abandonTick(world: World, failure: SystemError): void {
  const registry = registryOf(world);
  const systems = TICK_PHASES.flatMap((phase) => registry.schedule[phase]);
  const begun = systems.slice(0, systems.findIndex(({ name }) => name === failure.system) + 1);
  if (begun.every(({ readOnly }) => readOnly)) takeBackTickEvents(world);
  else registry.tornBy = failure;
}

/** A half-done tick leaves a state that no run of the rules gives, so nothing may go on from it. */
export function checkIntact(world: World, action: string): void {
  const cause = registryOf(world).tornBy;
  if (cause) throw new Error(`cannot ${action} a world whose tick was left half done: ${cause.message}`, { cause });
}

export function runTick(world: World): void {
  checkIntact(world, 'step');
  const { timeline } = registryOf(world);
  if (timeline?.beforeTick() === false) return;
  deliverTickEvents(world);
  try {
    for (const phase of TICK_PHASES) runSystems(world, registryOf(world).schedule[phase], 'tick');
  } catch (error) {
    if (error instanceof SystemError) abandonTick(world, error);
    throw error;
  }
  world.tick++;
  timeline?.afterTick();
}

export function runFramePhase(world: World, phase: Phase): void {
  runSystems(world, registryOf(world).schedule[phase], 'frame');
}
