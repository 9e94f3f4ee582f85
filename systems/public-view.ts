// What the view half of a plugin is written with. `hadal/game` exports all of it.
export { CASE_COLOURS, createSquareCells } from './render/flat/square-cells.js';
export type { SquareCells, SquareStyle } from './render/flat/square-cells.js';
export { createTileLayer, type TileLayer, type TileLayerOptions } from './render/flat/tile-layer.js';
export { charactersView } from './characters/view/plugin.js';
export type { Binding, Helm } from './input/bindings.js';
export { deviceInUse } from './input/devices.js';
export { controlsFor, keyName } from './input/key-names.js';
export type {
  Aim,
  Choice,
  MapSymbol,
  MapSymbolSource,
  Panel,
  PanelContext,
  PanelView,
  Setting,
  Slider,
  Tool,
  ViewPlugin,
} from './input/view-plugin.js';
export type { Preview } from './render/materials/outline.js';
export { addLight, type LightOptions } from './render/materials/scene-lights.js';
export { createFigure, type Figure, type JointPose } from './render/figures/figure.js';
export type { FigureShape, Glow } from './render/figures/shape.js';
export { drawingOf } from './render/drawing.js';
export { shownSeconds } from './render/interpolation.js';
export { eyeOf } from './render/camera.js';
export { directionOf, ease, isLocalPlayer, shownPose, turnBetween } from './render/pose.js';
export {
  bubbles,
  debris,
  defineParticles,
  silt,
  type ParticleKind,
  type ParticlesDefinition,
} from './render/particles/kind.js';
export { emitParticles, type Emission } from './render/particles/show-particles.js';
export { readingsOf, type Readings } from './render/show-display.js';
export { playSound, type Sound } from './audio/speaker.js';
export { loopSound } from './audio/loop-sound.js';
export { playSoundAt } from './audio/place-sound.js';
export { tone, type Tone } from './audio/tone.js';
export { Stage } from './render/stage.js';
export { chosenTool, putToolsAway } from './input/toolbox.js';
export { defineVisual, type ClipChoice, type Visual, type VisualContext, type VisualView } from './render/visual.js';
export {
  Button,
  Checkbox,
  ConfirmButton,
  Icon,
  Keys,
  NameField,
  Progress,
  Select,
  Tabs,
  TextField,
} from './ui/controls.js';
export { Slider as SliderField } from './ui/controls.js';
export { useFrame, usePolled } from './ui/frames.js';
export { definePanel, layersOf, noticesOf, useGame, type ComponentPanel } from './ui/game.js';
export type { Layer, LayerInput, LayerStack } from './ui/layers.js';
export type { NoticeOptions, Notices } from './ui/notices.js';
export { useLayer } from './ui/shell.js';

// Enough of Babylon for simple visuals, from the same copy that the game draws with.
export { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
export { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
export { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
export { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
export { CreateTorus } from '@babylonjs/core/Meshes/Builders/torusBuilder.js';
export { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
export type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
export type { Scene } from '@babylonjs/core/scene.js';
