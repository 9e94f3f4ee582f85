// What the view half of a plugin is written with.
export { CASE_COLOURS, createSquareCells } from '../../systems/view/flat/square-cells.js';
export type { SquareCells, SquareStyle } from '../../systems/view/flat/square-cells.js';
export { createTileLayer, type TileLayer, type TileLayerOptions } from '../../systems/view/flat/tile-layer.js';
export type { Binding, Helm } from '../../systems/view/input/bindings.js';
export { controlsFor, keyName } from '../../systems/view/input/key-names.js';
export type {
  Aim,
  Choice,
  MapSymbol,
  MapSymbolSource,
  Panel,
  PanelContext,
  PanelView,
  Preview,
  Setting,
  Slider,
  Tool,
  ViewPlugin,
} from '../../systems/view/plugin.js';
export { shownPose } from '../../systems/view/pose.js';
export type { Readings } from '../../systems/view/show-display.js';
export { playSound, type Sound } from '../../systems/view/sound/speaker.js';
export { tone, type Tone } from '../../systems/view/sound/tone.js';
export { Stage } from '../../systems/view/stage.js';
export { putToolsAway } from '../../systems/view/tools/toolbox.js';
export { defineVisual, type Visual, type VisualContext, type VisualView } from '../../systems/view/visual.js';

// Enough of Babylon for simple visuals, from the same copy that the game draws with.
export { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
export { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
export { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
export { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
export { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
export { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
