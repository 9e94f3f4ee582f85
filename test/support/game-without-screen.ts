import { NullEngine, NullEngineOptions } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { onTestFinished } from 'vitest';
import { withView, type ViewOptions } from '../../app/game/view-plugins.js';
import { createSimulation, type SimulationOptions } from '../../app/index.js';
import { resource } from '../../src/ecs/index.js';
import { loadScenery } from '../../systems/expedition/view/scene/index.js';
import { Devices } from '../../systems/input/devices.js';
import { Stage, type StageOptions } from '../../systems/render/stage.js';

// Otherwise every engine announces itself.
Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

// A frame would begin this without waiting, and an import that outlasts its test file fails the run.
await loadScenery();

const createEngine = () => new NullEngine({ ...new NullEngineOptions(), useHighPrecisionMatrix: true });

/** The `plugins` and `without` that the game would open a world with. */
export function viewFor(options: ViewOptions) {
  const engine = createEngine();
  onTestFinished(() => engine.dispose());
  return withView(options, { engine });
}

/** The game's systems on an engine that draws nothing. It is disposed when the test ends. */
export function gameWithoutScreen(options: SimulationOptions & ViewOptions & Pick<StageOptions, 'camera'>) {
  const { camera, interface: hasInterface, ...simulation } = options;
  const engine = createEngine();
  const sim = createSimulation({
    ...simulation,
    ...withView({ ...simulation, interface: hasInterface }, { engine, camera }),
  });
  const stage = resource(sim.world, Stage);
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

  const mesh = (name: string) => stage.scene.getMeshByName(name)!;

  return { sim, stage, mesh, devices: resource(sim.world, Devices), play };
}

export const openWater = { terrain: (_x: number, y: number) => -y - 500, spawn: [0, 0, 0] } satisfies SimulationOptions;
