import * as bitecs from 'bitecs';
import { InputError, messageOf, oneOfNames, refuse } from '../validation/parse.js';
import { applyCommands, CommandQueue, FIRST_PLAYER, survives } from './commands.js';
import { TICK_PHASES, type Phase, type EcsPlugin, type System, type World } from './definitions.js';
import { trackStableIds } from './entities.js';
import { deliverTickEvents, PendingEvents, takeBackTickEvents } from './events.js';
import { isDue, orderSystems, type Schedule } from './schedule.js';
import { checkNeeds, gather } from './plugins.js';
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

function chooseSystems(plugins: readonly EcsPlugin[], schedule: Schedule): System[] {
  const known = [
    ...new Set([
      ...Object.values(schedule).flat(),
      ...plugins.flatMap(({ systems = [] }) => systems.map(({ name }) => name)),
    ]),
  ];
  for (const { name, omit = [] } of plugins) {
    for (const omitted of omit)
      if (!known.includes(omitted)) refuse(`plugin "${name}"`, 'omit', omitted, oneOfNames(omitted, known));
  }
  const isKept = (system: System, owner: EcsPlugin) =>
    owner.omit?.includes(system.name) || !plugins.some(({ omit }) => omit?.includes(system.name));
  return [
    ...gather('system', plugins, (plugin) => plugin.systems?.filter((system) => isKept(system, plugin))).values(),
  ];
}

/** Map.groupBy, which Node 20 lacks. */
function groupBy<Key, Item>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

const bookkeeping: EcsPlugin = { name: 'ecs', resources: [CommandQueue, PendingEvents], systems: [applyCommands] };

export interface WorldSetup {
  readonly plugins: readonly EcsPlugin[];
  readonly schedule: Schedule;
  readonly leftOut?: readonly EcsPlugin[];
  /** Sets the resources that come from outside. */
  readonly provide?: (world: World) => void;
}

export function createWorld(setup: WorldSetup): World {
  const { plugins, schedule, leftOut = [], provide } = setup;
  const all = [bookkeeping, ...plugins];
  gather('plugin', all, (plugin) => [plugin]);
  checkNeeds(all);
  const overrides = all.flatMap(({ overrides = [] }) => overrides);
  const hooks = all.flatMap(({ hooks = [] }) => hooks);
  const registry: Registry = {
    plugins,
    leftOut,
    components: gather('component', all, (plugin) => plugin.components),
    resources: gather('resource', all, (plugin) => plugin.resources),
    commands: gather('command', all, (plugin) => plugin.commands),
    overrides: groupBy(overrides, ({ command }) => command.name),
    hooks: groupBy(hooks, ({ hook }) => hook),
    schedule: orderSystems(chooseSystems(all, schedule), schedule),
    stores: new Map(),
    queriesByStore: new Map(),
    unsavedQueries: [],
    values: new Map(),
    stableIds: [],
    entitiesByStableId: new Map(),
    lastStableId: 0,
    localPlayer: FIRST_PLAYER,
    running: undefined,
    system: undefined,
    createBlank: () => createWorld(setup),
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
    if (system.every !== undefined && !isDue(system, world.tick)) continue;
    registry.running = clock;
    registry.system = system;
    try {
      if (registry.probe) registry.probe(system, () => runSystem(world, system, clock));
      else runSystem(world, system, clock);
    } catch (cause) {
      const error = new SystemError(system.name, world.tick, cause);
      if (clock === 'frame' || !survives(world, error)) throw error;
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
