// What the view half of a plugin is written with.
export type { Binding, Helm } from '../../systems/view/input/bindings.js';
export type {
  Aim,
  Choice,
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
export { Stage } from '../../systems/view/stage.js';
