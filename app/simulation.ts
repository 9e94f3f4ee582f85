import type * as z from 'zod/mini';
import { spawnThread } from '#spawn-worker';
import { Streaming } from '../components/chunks.js';
import { Meshes, Workers } from '../components/meshes.js';
import { headingOf, playerOf, positionOf, Submarine, velocityOf } from '../components/submarine.js';
import { BaseTerrain } from '../components/terrain.js';
import { countEntities } from '../src/ecs/entities.js';
import { deliverFrameEvents } from '../src/ecs/events.js';
import {
  resource,
  send,
  setResource,
  store,
  TICKS_PER_SECOND,
  type Command,
  type Plugin,
  type World,
} from '../src/ecs/index.js';
import { disposeResources } from '../src/ecs/resources.js';
import { capture } from '../src/ecs/snapshot.js';
import { createWorld, runFramePhase, runTick } from '../src/ecs/world.js';
import { length, type ReadonlyVec3, type Vec3 } from '../src/math/vector.js';
import type { ChunkMesh } from '../src/meshing/chunk-mesh.js';
import { hashPlain } from '../src/state/plain-data.js';
import { compileTerrain } from '../src/terrain/compile.js';
import { InputError, parse, refuse } from '../src/validation/parse.js';
import { inlineExecutor } from '../src/workers/jobs.js';
import { WorkerPool } from '../src/workers/pool.js';
import { describeTerrain } from '../src/workers/worker-api.js';
import { Control, EditTerrain, Teleport } from '../systems/actions/commands.js';
import { densityAt } from '../systems/actions/raycast.js';
import { catchUpMeshing } from '../systems/view/mesh-chunks.js';
import { corePlugins, Spawn } from './core-plugins.js';
import { simulationOptionsSchema, type SimulationOptions } from './options.js';
import { schedule } from './schedule.js';

export interface SubmarineState {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly speed: number;
  /** The unit vector along the nose. */
  readonly heading: Vec3;
  /** Radians. */
  readonly yaw: number;
  readonly pitch: number;
}

/** Plugins add figures of their own. */
export interface Stats extends Record<string, number> {
  entities: number;
  chunks: number;
  /** Chunks whose mesh is missing or out of date. */
  pendingChunks: number;
  triangles: number;
  /** Held by cached samples and meshes. */
  bytes: number;
  edits: number;
}

/** After a long stall the game slows down rather than spend ever longer catching up. */
const MAX_TICKS_PER_FRAME = 16;
const DEFAULT_MAX_TICKS = 6400;

function checkTicks(place: string, field: string, ticks: number): void {
  if (!Number.isSafeInteger(ticks) || ticks < 0) refuse(place, field, ticks, 'a whole number, 0 or more');
}

/** A running world. Methods that change it queue a command, which takes effect at the next tick. */
export class Simulation {
  private isDisposed = false;
  /** Ticks that frames have made due but not yet run; under 1 between frames. */
  private ticksDue = 0;

  /** Use `createSimulation`. */
  constructor(
    /** The bitecs world itself. */
    readonly world: World,
    private readonly plugins: readonly Plugin[],
  ) {}

  private get live(): World {
    if (this.isDisposed) throw new InputError('this simulation has been disposed');
    return this.world;
  }

  get tick(): number {
    return this.world.tick;
  }

  get submarine(): SubmarineState {
    const world = this.live;
    const { yaw, pitch } = store(world, Submarine);
    const player = playerOf(world);
    const velocity = velocityOf(world);
    const [position, heading] = [positionOf(world), headingOf(world)];
    return { position, velocity, speed: length(velocity), heading, yaw: yaw[player], pitch: pitch[player] };
  }

  send<Schema extends z.core.$ZodType>(command: Command<Schema> | string, payload: z.input<Schema>): void {
    send(this.live, command, payload);
  }

  /** Each control is held until changed. */
  control(controls: z.input<typeof Control.schema>): void {
    this.send(Control, controls);
  }

  /** Stops the submarine there, or in the nearest open water. */
  teleport(position: ReadonlyVec3): void {
    this.send(Teleport, { position });
  }

  /** One stroke. */
  edit(edit: z.input<typeof EditTerrain.schema>): void {
    this.send(EditTerrain, edit);
  }

  step(ticks = 1): void {
    checkTicks('step', 'ticks', ticks);
    for (let n = 0; n < ticks; n++) runTick(this.live);
  }

  /** Steps until the condition holds, and gives the number of ticks that took. Throws if it never does. */
  runUntil(condition: (sim: this) => unknown, { maxTicks = DEFAULT_MAX_TICKS } = {}): number {
    if (typeof condition !== 'function') refuse('runUntil', 'condition', condition, 'a function');
    checkTicks('runUntil', 'maxTicks', maxTicks);
    for (let ticks = 0; ; ticks++) {
      if (condition(this)) return ticks;
      if (ticks === maxTicks) throw new Error(`runUntil: the condition did not hold within maxTicks, ${maxTicks}`);
      this.step();
    }
  }

  /** Runs the input systems, the ticks that `seconds` more of real time make due, then the view and draw systems. */
  frame(seconds: number): void {
    if (!(seconds >= 0 && seconds < Infinity)) refuse('frame', 'seconds', seconds, 'a number, 0 or more');
    const world = this.live;
    world.frame.seconds = seconds;
    world.frame.elapsed += seconds;
    runFramePhase(world, 'input');
    const due = this.ticksDue + seconds * TICKS_PER_SECOND;
    world.frame.alpha = this.ticksDue = due % 1;
    this.step(Math.min(Math.floor(due), MAX_TICKS_PER_FRAME));
    deliverFrameEvents(world);
    runFramePhase(world, 'view');
    runFramePhase(world, 'draw');
  }

  /** Trilinear, in the terrain's units, clamped. Rock is zero or more. */
  density(x: number, y: number, z: number): number {
    return densityAt(this.live, x, y, z);
  }

  /** Equal for equal states, on any machine. */
  hash(): string {
    return hashPlain(capture(this.live, 'hash'));
  }

  stats(): Stats {
    const stats = { entities: countEntities(this.live) };
    for (const plugin of this.plugins) Object.assign(stats, plugin.stats?.(this.world));
    return stats as Stats;
  }

  /** The meshes in view, once streaming and meshing have caught up. It does not advance `tick`. */
  async meshes(): Promise<ChunkMesh[]> {
    await catchUpMeshing(this.live);
    return resource(this.live, Meshes).shown();
  }

  /** Stops the workers and frees the caches. */
  async dispose(): Promise<void> {
    if (this.isDisposed) return;
    this.isDisposed = true;
    await disposeResources(this.world);
  }
}

export function createSimulation(options: SimulationOptions = {}): Simulation {
  const {
    seed,
    terrain: input,
    seaLevel,
    spawn,
    viewDistance,
    workers,
  } = parse('options', simulationOptionsSchema, options);
  const plugins = [...corePlugins, ...(options.plugins ?? [])];
  const terrain = compileTerrain(input, seed, { overrides: seaLevel === undefined ? {} : { seaLevel } });
  const world = createWorld(plugins, schedule);
  setResource(world, BaseTerrain, terrain);
  setResource(world, Spawn, spawn);
  setResource(
    world,
    Workers,
    workers > 0 ? new WorkerPool(workers, describeTerrain(terrain), spawnThread) : inlineExecutor(terrain),
  );
  resource(world, Streaming).viewDistance = viewDistance;
  for (const plugin of plugins) plugin.setup?.(world);
  return new Simulation(world, plugins);
}
