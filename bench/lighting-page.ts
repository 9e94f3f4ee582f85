// Babylon's own ways of doing what our shaders do, for the `lighting` suite's page.
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { ImageProcessingPostProcess } from '@babylonjs/core/PostProcesses/imageProcessingPostProcess.js';
import { Stage, Vector3 } from '../app/game/index.js';
import { resource } from '../app/index.js';

export const pagePlugins = [];

const peers = { ShadowGenerator, StandardMaterial, ImageProcessingPostProcess, Stage, Vector3, resource };
Object.assign(window, { peers });
export type Peers = typeof peers;
