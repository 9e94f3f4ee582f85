import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { refuse } from '../../src/validation/parse.js';
import type { ViewPlugin } from '../../systems/view/plugin.js';
import { mountStage } from '../../systems/view/stage.js';
import type { Replay } from '../load.js';
import type { Simulation } from '../simulation.js';
import { connectInterface } from './connect-interface.js';
import { createEngine, drawsInSoftware } from './engine.js';
import { withGamePlugins } from './game-views.js';
import { createLoop } from './loop.js';
import { openWorld, type WorldOptions } from './open-world.js';
import { controlQuality, levelOf } from './quality/control.js';
import { isQuality, QUALITIES, type Quality } from './quality/levels.js';
import { createInterface, type Interface } from './ui/index.js';
import { withView } from './view-plugin.js';

export * from './extending.js';
export type { Quality };

/** As for `createSimulation`, but the distances follow `quality` unless given, and `workers` suits a player. */
export interface GameOptions extends WorldOptions {
  plugins?: readonly ViewPlugin[];
  /** The default, `auto`, adapts resolution and distance to hold the frame rate. */
  quality?: Quality;
  /** Called when the player chooses another. */
  onQualityChange?: (quality: Quality) => void;
  /** Called when a system throws and stops the running game. Its world may be half way through a tick: do not save it. */
  onStop?: (error: Error) => void;
}

export interface Game {
  sim: Simulation;
  scene: Scene;
  /** The progress and verdict of the `recording`, if one is being watched. */
  playback?: Replay['playback'];
  /** Stops the clock and the drawing. `sim.step` and `sim.frame` still work. */
  pause(): void;
  resume(): void;
  /** Stops the workers, frees the graphics context, and leaves the element as it was found. */
  dispose(): Promise<void>;
}

/** One core is left for this thread, except that two workers still beat one on two cores. */
const defaultWorkers = () => Math.min(4, Math.max(2, navigator.hardwareConcurrency - 1));

/**
 * Runs a game that fills `element`, and resolves once its first terrain is drawn.
 * It stores nothing. If it cannot start, it rejects with a message fit to show a player and leaves nothing behind.
 */
export async function startGame(element: HTMLElement, options: GameOptions = {}): Promise<Game> {
  if (!(element instanceof HTMLElement)) refuse('startGame', 'element', element, 'an HTML element');
  const { onStop, quality = 'auto', onQualityChange, ...worldOptions } = options;
  if (!isQuality(quality)) refuse('startGame', 'quality', quality, `one of ${QUALITIES.join(', ')}`);
  const { viewDistance, detailDistance } = options;
  const settings = { quality, onQualityChange, viewDistance, detailDistance, isSoftware: drawsInSoftware() };
  const level = levelOf(settings);
  const ui = createInterface(element);
  const listeners = new AbortController();
  let engine: Engine | undefined;
  let sim: Simulation | undefined;

  async function dispose(): Promise<void> {
    if (listeners.signal.aborted) return;
    listeners.abort();
    ui.root.remove();
    await sim?.dispose();
    engine?.dispose();
  }

  try {
    const opened = await openWorld({
      ...worldOptions,
      viewDistance: level.viewDistance,
      detailDistance: level.detailDistance,
      workers: options.workers ?? defaultWorkers(),
      plugins: withView(withGamePlugins(options.plugins, options.recording)),
    });
    sim = opened.sim;
    const screen = createEngine(ui.canvas, !settings.isSoftware);
    engine = screen.engine;
    const beforeFrame = controlQuality(sim.world, settings, screen.limitPixels);
    return { ...opened, ...(await play(sim, engine, ui, listeners.signal, { beforeFrame, onStop })), dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}

interface Hooks extends Pick<GameOptions, 'onStop'> {
  beforeFrame: (seconds: number) => void;
}

/** Gives the world its stage and runs frames until `signal` aborts. */
function play(sim: Simulation, engine: Engine, ui: Interface, signal: AbortSignal, { beforeFrame, onStop }: Hooks) {
  const stage = mountStage(sim.world, engine);
  const { scene } = stage;
  const timing = connectInterface(sim, ui, signal);

  // Babylon rebuilds every buffer by itself. The world waits, so that nobody steers blind.
  let isContextLost = false;
  engine.onContextLostObservable.add(() => {
    isContextLost = true;
    ui.showMessage('The graphics context was lost. Waiting for the browser to restore it…');
  });
  engine.onContextRestoredObservable.add(() => {
    isContextLost = false;
    ui.showMessage(undefined);
  });

  let hasDrawnRock = false;
  stage.rock.material.onBindObservable.addOnce(() => (hasDrawnRock = true));
  // Open water all round is a finished picture too.
  const hasDrawnTerrain = () => hasDrawnRock || (sim.tick > 0 && sim.stats().pendingChunks === 0);

  return new Promise<Pick<Game, 'scene' | 'pause' | 'resume'>>((resolve, reject) => {
    let hasStarted = false;
    const loop = createLoop((seconds) => {
      if (isContextLost) return;
      try {
        const start = performance.now();
        beforeFrame(seconds);
        sim.frame(seconds);
        timing.busyMilliseconds = performance.now() - start;
        if (hasStarted || !hasDrawnTerrain()) return;
        hasStarted = true;
        resolve({ scene, pause: () => loop.stop(), resume });
      } catch (thrown) {
        const error = thrown instanceof Error ? thrown : new Error(String(thrown));
        loop.stop();
        ui.showMessage(`The game has stopped.\n${error.message}`);
        if (!hasStarted) return reject(error);
        onStop?.(error);
        throw error;
      }
    });

    function resume(): void {
      if (signal.aborted) return;
      if (!isContextLost) ui.showMessage(undefined);
      loop.start();
    }

    signal.addEventListener('abort', () => loop.stop());
    loop.start();
  });
}
