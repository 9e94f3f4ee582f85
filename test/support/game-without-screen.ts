import { NullEngine, NullEngineOptions } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { onTestFinished } from 'vitest';
import { withView } from '../../app/game/view-plugin.js';
import { createSimulation, type SimulationOptions } from '../../app/index.js';
import { resource } from '../../src/ecs/index.js';
import type { ViewPlugin } from '../../systems/input/view-plugin.js';
import { Devices } from '../../systems/input/devices.js';
import { mountStage } from '../../systems/render/stage.js';

// Otherwise every engine announces itself.
Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

/** The game's systems on an engine that draws nothing. It is disposed when the test ends. */
export function gameWithoutScreen(options: SimulationOptions & { plugins?: ViewPlugin[] }) {
  const engine = new NullEngine({ ...new NullEngineOptions(), useHighPrecisionMatrix: true });
  const sim = createSimulation({ ...options, plugins: withView(options.plugins) });
  const stage = mountStage(sim.world, engine);
  onTestFinished(async () => {
    await sim.dispose();
    engine.dispose();
  });

  /** Plays at 60 frames a second. */
  function play(seconds: number, afterFrame?: () => void): void {
    for (let frame = 0; frame < seconds * 60; frame++) {
      sim.frame(1 / 60);
      afterFrame?.();
    }
  }

  return { sim, stage, devices: resource(sim.world, Devices), play };
}

export const openWater = { terrain: (_x: number, y: number) => -y - 500, spawn: [0, 0, 0] } satisfies SimulationOptions;
