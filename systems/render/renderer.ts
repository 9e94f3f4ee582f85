import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';

/** Whether a WebGL renderer, by its name, draws on the CPU. */
export const isSoftwareRenderer = (name: string): boolean => /swiftshader|llvmpipe|softpipe|basic render/i.test(name);

export const isSoftwareEngine = (engine: AbstractEngine): boolean =>
  engine instanceof ThinEngine && isSoftwareRenderer(engine.getGlInfo().renderer);

/** Anisotropic filtering is dear in software, and llvmpipe takes minutes over it where a surface meets the horizon. */
export const anisotropyFor = (engine: AbstractEngine): number => (isSoftwareEngine(engine) ? 1 : 8);
