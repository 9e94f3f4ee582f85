import { defineSystem, resource } from '../../src/ecs/index.js';
import { eyeOf } from '../render/camera.js';
import { Stage } from '../render/stage.js';
import { aimOf } from './aim.js';
import { chosenTool, Toolbox } from './toolbox.js';

/** Outlines on the rock what the chosen tool would touch. */
export const previewTool = defineSystem({
  name: 'previewTool',
  phase: 'view',
  after: ['followCamera'],
  run(world) {
    const { rock } = resource(world, Stage);
    const tool = chosenTool(world);
    const aim = tool?.preview && aimOf(world);
    const isHeld = resource(world, Toolbox).stroke !== undefined;
    rock.outline.show(aim && tool.preview?.(world, aim, isHeld), eyeOf(world));
  },
});
