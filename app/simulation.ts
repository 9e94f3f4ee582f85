import * as z from 'zod/mini';
import { Clock } from '../components/clock.js';
import { allPlayersOf, localPlayerId, Player } from '../components/player.js';
import { pluginsOf, requirePlugin } from '../components/plugin.js';
import { positionOf } from '../components/pose.js';
import { Ground } from '../components/terrain.js';
import { Workers } from '../components/workers.js';
import { countEntities } from '../src/ecs/entities.js';
import { resource, store, type World } from '../src/ecs/index.js';
import { registryOf } from '../src/ecs/registry.js';
import { disposeResources } from '../src/ecs/resources.js';
import { hashWorld } from '../src/ecs/snapshot.js';
import { checkIntact, runTick } from '../src/ecs/world.js';
import type { LiquidMesh } from '../src/liquid/mesh/build-liquid.js';
import type { Ledger, LiquidSample } from '../src/liquid/queries.js';
import type { Material, MaterialName } from '../src/materials/material.js';
import { boxAround, type Box } from '../src/math/box.js';
import type { ReadonlyVec3, Vec3 } from '../src/math/vector.js';
import type { ChunkMesh } from '../src/meshing/chunk-mesh.js';
import { Recorder } from '../src/replay/recorder.js';
import type { Visibility } from '../src/sonar/fog.js';
import { packFile } from '../src/state/file.js';
import { position, wholeNumberIn, withDefault } from '../src/validation/fields.js';
import { InputError, oneOfNames, parse, refuse } from '../src/validation/parse.js';
import type { Volume } from '../src/volumes/volume.js';
import { copyVolume } from '../systems/edits/copy.js';
import { flowAt, ledger, liquidAt } from '../systems/liquid/commands.js';
import { catchUpLiquidMeshing } from '../systems/liquid/mesh-liquids.js';
import { AddPlayer, isExpected, nextPlayerId } from '../systems/players/commands.js';
import { fogAt } from '../systems/sonar/commands.js';
import { catchUpMeshing, shownMeshes } from '../systems/streaming/mesh-chunks.js';
import {
  densityAt,
  distanceToRock,
  materialAt,
  materialsOf,
  raycast,
  type RockHit,
} from '../systems/terrain/queries.js';
import { runFrame } from './frame.js';
import { Commander, PlayerHandle } from './player-handle.js';
import { FilePacker } from './saves/file-packer.js';
import { RULES_VERSION } from './saves/migrations.js';
import { captureSave, type SaveContent } from './saves/save-content.js';
import { ViewerHandle, type ViewerOptions } from './viewer-handle.js';

/** Each plugin adds its own figures, so a world without one lacks them. */
export interface Stats extends Record<string, number> {
  /** Those of chunks included. */
  entities: number;
  /** Those that are loaded, at any level of detail. */
  chunks: number;
  /** Chunks whose mesh is missing or out of date. */
  pendingChunks: number;
  /** In all loaded terrain meshes. */
  triangles: number;
  /** Terrain meshes that are drawn if they are in the frustum. */
  drawCalls: number;
  /** Chunks that the GPU has made so far. */
  gpuChunks: number;
  /** Held by cached samples and meshes. */
  bytes: number;
  /** In the log, undone ones included. */
  edits: number;
  /** Strokes that can be undone, and redone. */
  undoDepth: number;
  redoDepth: number;
  /** Cells of liquid that are not at rest. */
  awakeCells: number;
  bodies: number;
  awakeBodies: number;
}

const addPlayerOptions = z.strictObject({ spawn: z.optional(position) });
const runUntilOptions = z.strictObject({ maxTicks: withDefault(wholeNumberIn(0, Number.MAX_SAFE_INTEGER), 6400) });

/** A running world. The commands that it sends are the local player's, who is player 1 unless this is a guest's copy. */
export class Simulation extends Commander {
  private isDisposed = false;
  private readonly recorder: Recorder;
  private readonly packer: FilePacker;

  /** Use `createSimulation` or `loadSimulation`. */
  constructor(
    /** The bitecs world itself. */
    readonly world: World,
  ) {
    super();
    this.recorder = registryOf(world).timeline = new Recorder(world, RULES_VERSION, () => captureSave(world));
    this.packer = new FilePacker(world);
  }

  private checkLive(): void {
    if (this.isDisposed) throw new InputError('this simulation has been disposed');
  }

  protected get sender(): number {
    return localPlayerId(this.world);
  }

  protected get live(): World {
    this.checkLive();
    return this.world;
  }

  /** Ticks completed since the world was made, 64 to the second. A save keeps the count. */
  get tick(): number {
    return this.world.tick;
  }

  /** While true, `frame` reads input and draws but runs no ticks. `step` still works. */
  get paused(): boolean {
    return resource(this.live, Clock).isPaused;
  }

  /** A pause is not hashed, saved or recorded. Commands sent during it wait for the next tick. */
  set paused(isPaused: boolean) {
    if (typeof isPaused !== 'boolean') refuse('simulation', 'paused', isPaused, 'true or false');
    resource(this.live, Clock).isPaused = isPaused;
  }

  /** The error that left a tick half done, if one has. Such a world can be looked at, but not stepped or saved. */
  get tornBy(): Error | undefined {
    return registryOf(this.world).tornBy;
  }

  /** Brings another player into the world at the next tick. Their commands can be sent at once. */
  addPlayer(options: { spawn?: ReadonlyVec3 } = {}): PlayerHandle {
    const { spawn } = parse('addPlayer', addPlayerOptions, options);
    const id = nextPlayerId(this.live);
    this.send(AddPlayer, { id, spawn });
    return new PlayerHandle(() => this.live, id);
  }

  /** A player who is in the world, or is about to be. */
  player(id: number): PlayerHandle {
    if (!this.players.includes(id) && !isExpected(this.live, id))
      refuse('player', 'id', id, oneOfNames(id, this.players.map(String)));
    return new PlayerHandle(() => this.live, id);
  }

  /** The ids of the players in the world. */
  get players(): number[] {
    return allPlayersOf(this.live).map((entity) => store(this.world, Player).id[entity]);
  }

  /** Has terrain and liquid meshed around a point. A viewer is never hashed or saved. */
  addViewer(options: ViewerOptions): ViewerHandle {
    requirePlugin(this.live, 'streaming', 'addViewer');
    return new ViewerHandle(() => this.live, options);
  }

  /** Runs ticks at once, on the calling thread, even while paused. Throws a `SystemError` if a system does. */
  step(ticks = 1): void {
    if (!Number.isSafeInteger(ticks) || ticks < 0) refuse('step', 'ticks', ticks, 'a whole number, 0 or more');
    for (let n = 0; n < ticks; n++) runTick(this.live);
  }

  /** Steps until the condition holds, and gives the number of ticks that took. Throws if it never does. */
  runUntil(condition: (sim: this) => unknown, options: { maxTicks?: number } = {}): number {
    const { maxTicks } = parse('runUntil', runUntilOptions, options);
    if (typeof condition !== 'function') refuse('runUntil', 'condition', condition, 'a function');
    for (let ticks = 0; ; ticks++) {
      const holds = condition(this);
      if (holds instanceof Promise) throw new InputError('runUntil: the condition gave a promise; it cannot be async');
      if (holds) return ticks;
      if (ticks === maxTicks) throw new Error(`runUntil: the condition did not hold within maxTicks, ${maxTicks}`);
      this.step();
    }
  }

  /** Runs the input systems, the ticks that `seconds` more of real time make due, then the view and draw systems. */
  frame(seconds: number): void {
    if (!(seconds >= 0 && seconds < Infinity)) refuse('frame', 'seconds', seconds, 'a number, 0 or more');
    runFrame(this.live, seconds, (ticks) => this.step(ticks));
  }

  /** Trilinear, in the terrain's units, clamped. Rock is zero or more. */
  density(x: number, y: number, z: number): number {
    return densityAt(this.live, x, y, z);
  }

  /** Metres to the surface that is drawn, negative in rock, and at most `maxDistance` either way: 16 by default. */
  distanceToRock(x: number, y: number, z: number, maxDistance?: number): number {
    return distanceToRock(this.live, x, y, z, maxDistance);
  }

  /** What the rock at a point is made of. Undefined outside rock. */
  materialAt(x: number, y: number, z: number): MaterialName | undefined {
    return materialAt(this.live, x, y, z);
  }

  /** The world's materials, by their numbers in meshes and events. */
  get materials(): readonly Material[] {
    return materialsOf(this.live);
  }

  /** The layer at that height, or undefined in rock, sea or sky. */
  liquidAt(x: number, y: number, z: number): LiquidSample | undefined {
    return liquidAt(this.live, x, y, z);
  }

  /** The velocity of the liquid or sea at a point, in metres a second. */
  flowAt(x: number, y: number, z: number): Vec3 {
    return flowAt(this.live, x, y, z);
  }

  /** 255 to the cubic metre: added === present + escaped + quenched + buried. */
  ledger(liquid: string): Ledger {
    return ledger(this.live, liquid);
  }

  /** Whether a place has never been seen, has been, or is in sight now. */
  fogAt(x: number, y: number, z: number): Visibility {
    return fogAt(this.live, x, y, z);
  }

  /** The first rock along a ray, within 256 m by default. */
  raycast(from: ReadonlyVec3, direction: ReadonlyVec3, maxDistance?: number): RockHit | undefined {
    return raycast(this.live, from, direction, maxDistance);
  }

  /** The rock in a box of up to 256 m a side, with its materials, for a stamp in this world or another. */
  copy(box: Box): Volume {
    return copyVolume(this.live, box);
  }

  /** Equal for equal states, on any machine. */
  hash(): string {
    return hashWorld(this.live);
  }

  /** Counts for display and tests, with those of each plugin's `stats`. Some depend on what has been meshed. */
  stats(): Stats {
    const stats = { entities: countEntities(this.live) };
    for (const plugin of pluginsOf(this.world)) Object.assign(stats, plugin.stats?.(this.world));
    return stats as Stats;
  }

  /** The meshes in view, once streaming and meshing have caught up. It does not advance `tick`. */
  async meshes(): Promise<ChunkMesh[]> {
    requirePlugin(this.live, 'streaming', 'meshes()');
    await catchUpMeshing(this.live);
    return shownMeshes(this.live);
  }

  /** The surfaces of the liquid in view, once meshing has caught up. It does not advance `tick`. */
  async liquidMeshes(): Promise<LiquidMesh[]> {
    for (const plugin of ['liquid', 'streaming']) requirePlugin(this.live, plugin, 'liquidMeshes()');
    return catchUpLiquidMeshing(this.live);
  }

  private captureIntact(): SaveContent {
    checkIntact(this.world, 'save');
    return captureSave(this.live);
  }

  /** The world as it is at this call, for `loadSimulation`. It is compressed in a worker, if there is one. */
  async save(): Promise<Uint8Array> {
    return this.packer.pack('save', this.captureIntact());
  }

  /** The same bytes at once, for a page that is closing. */
  saveNow(): Uint8Array {
    return packFile({ kind: 'save', content: this.captureIntact() });
  }

  /** Everything since the world was created or loaded, or since `restartRecording`, for `replay`. */
  async recording(): Promise<Uint8Array> {
    this.checkLive();
    return this.packer.pack('recording', this.recorder.recording());
  }

  /** A box of the terrain, edits and colours included, as one welded .glb. By default, 64 m around the first player. */
  async exportGlb(
    box: Box = boxAround(positionOf(this.live, allPlayersOf(this.world).at(0)), 64),
    onProgress?: (share: number) => void,
  ): Promise<Uint8Array> {
    const { exportRegion } = await import('../src/export/region.js');
    return exportRegion(resource(this.live, Ground), this.materials, resource(this.live, Workers), box, onProgress);
  }

  /** Forgets what has been recorded, so that `recording()` begins at this tick. */
  restartRecording(): void {
    checkIntact(this.world, 'start recording');
    this.recorder.restart();
  }

  /** Finishes any saves under way, stops the workers and frees the caches. */
  async dispose(): Promise<void> {
    if (this.isDisposed) return;
    this.isDisposed = true;
    await this.packer.finished;
    await disposeResources(this.world);
  }
}
