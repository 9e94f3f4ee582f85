/**
 * The game in a page, and all that a plugin's view half is written with. It loads Babylon.js.
 * @module hadal/game
 */
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { hasSystem, resource, TICKS_PER_SECOND } from '../../src/ecs/index.js';
import { refuse } from '../../src/validation/parse.js';
import type { Preferences } from '../../systems/input/preferences.js';
import type { ViewPlugin } from '../../systems/input/view-plugin.js';
import { Stage, type StageOptions } from '../../systems/render/stage.js';
import { fillNearGaps } from '../../systems/streaming/mesh-chunks.js';
import { pluginsFor } from '../assemble.js';
import type { Replay } from '../saves/replay.js';
import type { Simulation } from '../simulation.js';
import { connectControls, type ControlOptions } from '../ui/connect-controls.js';
import { connectPanels } from '../ui/connect-panels.js';
import { createInterface, type GameInterface } from '../ui/index.js';
import { controlQuality, isLean, levelOf } from '../ui/quality/control.js';
import { isQuality, QUALITIES, type Quality } from '../ui/quality/levels.js';
import { COMPUTE_CHOICES } from './compute.js';
import { createEngine, drawsInSoftware } from './engine.js';
import { createLoop } from './loop.js';
import { openWorld, type WorldOptions } from './open-world.js';
import { withView } from './view-plugins.js';
import { warmUpKernels } from './warm-up.js';

export * from '../../systems/public-view.js';
export { definePlant, type PlantDefinition, type PlantGeometry } from '../../systems/life/view/plant-kinds.js';
export { attachTerrain, type AttachedTerrain, type TerrainOptions } from './attach-terrain.js';
export type { Preferences, Quality };

/** As for `createSimulation`, but the distances follow `quality` unless given, and `workers` suits a player. */
export interface GameOptions extends WorldOptions, ControlOptions {
  plugins?: readonly ViewPlugin[];
  /** Makes a camera of your own to draw with. Fog, light, aim and streaming follow it. */
  camera?: StageOptions['camera'];
  /** The default, `auto`, adapts resolution and distance to hold the frame rate. */
  quality?: Quality;
  /** Where terrain is made. The default, `auto`, takes the GPU if it is hardware and wins a short trial. */
  compute?: (typeof COMPUTE_CHOICES)[number];
  /** Called when the player chooses another. */
  onQualityChange?: (quality: Quality) => void;
  /** Called when a system throws and stops the running game. Its world may be half way through a tick: do not save it. */
  onStop?: (error: Error) => void;
}

/** A running game. It holds workers and a graphics context until `dispose`. */
export interface Game {
  /** The game steps it in each frame. Send it commands at any time. */
  sim: Simulation;
  /** Right-handed, in world metres. */
  scene: Scene;
  /** The progress and verdict of the `recording`, if one is being watched. */
  playback?: Replay['playback'];
  /** Stops the clock, the drawing and the sound. `sim.step` and `sim.frame` still work. */
  pause(): void;
  /** Goes on after `pause`. The time in between is not made up. */
  resume(): void;
  /** Stops the workers, frees the graphics context, and leaves the element as it was found. */
  dispose(): Promise<void>;
}

/** Milliseconds. */
const GPU_TRIAL_DELAY = 3000;

/** One core is left for this thread, except that two workers still beat one on two cores. */
const defaultWorkers = () => Math.min(4, Math.max(2, navigator.hardwareConcurrency - 1));

/**
 * Runs a game that fills `element`, and resolves once its first terrain is drawn.
 * It stores nothing. If it cannot start, it rejects with a message fit to show a player and leaves nothing behind.
 */
export async function startGame(element: HTMLElement, options: GameOptions = {}): Promise<Game> {
  if (!(element instanceof HTMLElement)) refuse('startGame', 'element', element, 'an HTML element');
  const {
    onStop,
    quality = 'auto',
    compute = 'auto',
    onQualityChange,
    preferences,
    onPreferencesChange,
    onMenu,
    camera,
    interface: hasInterface = true,
    ...worldOptions
  } = options;
  if (!isQuality(quality)) refuse('startGame', 'quality', quality, `one of ${QUALITIES.join(', ')}`);
  if (!COMPUTE_CHOICES.includes(compute))
    refuse('startGame', 'compute', compute, `one of ${COMPUTE_CHOICES.join(', ')}`);
  if (camera !== undefined && typeof camera !== 'function')
    refuse('startGame', 'camera', camera, 'a function that makes a camera for a scene');
  if (typeof hasInterface !== 'boolean') refuse('startGame', 'interface', hasInterface, 'true or false');
  const { viewDistance, detailDistance } = options;
  const settings = { quality, onQualityChange, viewDistance, detailDistance, isSoftware: drawsInSoftware() };
  const level = levelOf(settings);
  const listeners = new AbortController();
  const ui = createInterface(element, { onMenu, interface: hasInterface }, listeners.signal);
  let engine: Engine | undefined;
  let sim: Simulation | undefined;

  async function dispose(): Promise<void> {
    if (listeners.signal.aborted) return;
    listeners.abort();
    await sim?.dispose();
    engine?.dispose();
  }

  try {
    const screen = createEngine(ui.canvas, !settings.isSoftware);
    engine = screen.engine;
    const view = withView(options, { engine, camera, isLean: isLean(settings) });
    const streams = pluginsFor(view).some(({ name }) => name === 'streaming');
    const opened = await openWorld({
      ...worldOptions,
      viewDistance: streams ? level.viewDistance : viewDistance,
      detailDistance: level.detailDistance,
      workers: options.workers ?? defaultWorkers(),
      ...view,
    });
    sim = opened.sim;
    await resource(sim.world, Stage).rock.texturesLoaded;
    warmUpKernels();
    const moveToGpu = async () =>
      (await import('../use-gpu.js')).useGpu(opened.sim.world, compute === 'gpu', listeners.signal);
    if (compute === 'gpu') await moveToGpu();
    // The trial must not hold up the first picture. Whatever stops it, the workers go on.
    if (compute === 'auto' && !settings.isSoftware) setTimeout(() => void moveToGpu().catch(() => {}), GPU_TRIAL_DELAY);
    const beforeFrame = controlQuality(sim.world, settings, screen.limitPixels);
    const hooks = { beforeFrame, onStop, preferences, onPreferencesChange, onMenu, interface: hasInterface };
    return { ...opened, ...(await play(sim, engine, ui, listeners.signal, hooks)), dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}

interface Hooks extends Pick<GameOptions, 'onStop'>, ControlOptions {
  beforeFrame: (seconds: number) => void;
}

/** Connects the interface and runs frames until `signal` aborts. */
function play(sim: Simulation, engine: Engine, ui: GameInterface, signal: AbortSignal, hooks: Hooks) {
  const { beforeFrame, onStop } = hooks;
  const stage = resource(sim.world, Stage);
  const { scene } = stage;
  const timing = connectPanels(sim, ui, signal);
  const controls = connectControls(sim.world, ui, hooks, signal);

  // Babylon rebuilds every buffer by itself. The world waits, so that nobody steers blind.
  let isContextLost = false;
  engine.onContextLostObservable.add(() => {
    isContextLost = true;
    ui.showMessage('The graphics context was lost. Waiting for the browser to restore it…');
  });
  engine.onContextRestoredObservable.add(() => {
    isContextLost = false;
    controls.onResumed();
    ui.showMessage(undefined);
  });

  const hasDrawnRock = () => [...stage.rock.meshes].some((mesh) => scene.isActiveMesh(mesh) && mesh.isReady(true));
  // Open water all round is a finished picture too.
  const hasDrawnTerrain = () => hasDrawnRock() || (sim.tick > 0 && !sim.stats().pendingChunks);

  return new Promise<Pick<Game, 'scene' | 'pause' | 'resume'>>((resolve, reject) => {
    let hasStarted = false;
    // One frame takes a tick and starts the shaders. The next waits for rock to draw, and leaves the cores to the workers.
    let [isFirstFrame, isFilling] = [true, hasSystem(sim.world, 'meshChunks')];
    if (isFilling) fillNearGaps(sim.world).then(() => (isFilling = false), reject);
    const loop = createLoop((elapsed) => {
      if (isContextLost) return controls.onStopped();
      if (isFilling && !isFirstFrame && !hasStarted) return;
      const seconds = isFirstFrame ? 1 / TICKS_PER_SECOND : elapsed;
      isFirstFrame = false;
      try {
        const start = performance.now();
        beforeFrame(seconds);
        controls.beforeFrame(hasStarted, seconds);
        sim.frame(seconds);
        timing.busyMilliseconds = performance.now() - start;
        if (hasStarted || !hasDrawnTerrain()) return;
        hasStarted = true;
        resolve({ scene, pause, resume });
      } catch (thrown) {
        const error = thrown instanceof Error ? thrown : new Error(String(thrown));
        pause();
        ui.showMessage(`The game has stopped.\n${error.message}`);
        if (!hasStarted) return reject(error);
        onStop?.(error);
        throw error;
      }
    });

    function pause(): void {
      loop.stop();
      controls.onStopped();
    }

    function resume(): void {
      if (signal.aborted) return;
      if (!isContextLost) ui.showMessage(undefined);
      if (!loop.isRunning) controls.onResumed();
      loop.start();
    }

    signal.addEventListener('abort', () => loop.stop());
    // A new worker is given its first jobs only once this thread is idle, and a frame would come before that.
    setTimeout(() => signal.aborted || loop.start());
  });
}
