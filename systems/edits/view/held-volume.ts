// What the Copy and Stamp tools do once there is a volume.
import { playersOf } from '../../../components/player.js';
import { positionOf } from '../../../components/pose.js';
import { HULL_RADIUS } from '../../../components/submarine.js';
import { Materials } from '../../../components/terrain.js';
import { resource, send, type World } from '../../../src/ecs/index.js';
import { boxAround, sidesOf } from '../../../src/math/box.js';
import { axesOf, turnedReach } from '../../../src/math/rotation.js';
import {
  add,
  along,
  clamp,
  dot,
  length,
  perAxis,
  scale,
  subtract,
  type ReadonlyVec3,
} from '../../../src/math/vector.js';
import { messageOf } from '../../../src/validation/parse.js';
import { previewOf, type VolumePreview } from '../../../src/volumes/preview.js';
import type { Volume } from '../../../src/volumes/volume.js';
import { Views } from '../../input/gather-views.js';
import { chooseTool, chosenTool, isPutAway, Toolbox } from '../../input/toolbox.js';
import type { Aim } from '../../input/view-plugin.js';
import { Stage } from '../../render/stage.js';
import { noticesOf } from '../../ui/game.js';
import { EditTerrain } from '../commands.js';
import { copyVolume } from '../copy.js';
import { createGhost } from './ghost.js';
import {
  rotationOf,
  sayOfStamp,
  STAMP_COLOURS,
  STAMP_SIZES,
  STAMP_TOOL,
  STAMP_TOPIC,
  stampSettings,
  stampSize,
} from './stamp-settings.js';

/** Metres from the camera to a stamp's near side, where no rock is pointed at. */
const OPEN_REACH = 20;
/** Metres. A model starts this long, or longer if it would be thinner than the world's samples can show. */
const [USUAL_SIZE, LEAST_THICKNESS] = [24, 1.5];
/** Metres. One that started longer would not fit in the picture. */
const LARGEST_START = 72;
const BURIES = 'That would bury the submarine. Move back, or make the stamp smaller.';

/** The middle of a hull, and its ends along each axis. */
const HULL_POINTS = [
  [0, 0, 0] as const,
  ...[0, 1, 2, 3, 4, 5].map((side) => perAxis((axis) => (axis === side >> 1 ? HULL_RADIUS * (side & 1 ? 1 : -1) : 0))),
];

/** -1 if the player has no such tool. */
export const placeOfStampTool = (world: World): number =>
  resource(world, Views).tools.findIndex((tool) => tool.name === STAMP_TOOL && !isPutAway(world, tool));

/** The centre is on whole metres, so that a copy which is only moved or given quarter turns is exact. */
function placementOf(world: World, volume: Volume, { from, direction, hit }: Aim) {
  const { height, mode } = stampSettings(world);
  const factor = stampSize(world) / Math.max(...sidesOf(volume.bounds));
  const rotation = rotationOf(stampSettings(world));
  const [axes, half] = [axesOf(rotation), scale(sidesOf(volume.bounds), factor / 2)];
  const point = hit?.point ?? along(from, direction, OPEN_REACH + length(half));
  const center = along(point, [0, 1, 0], hit ? (height / 50 - 1) * turnedReach(axes, half)[1] : 0);
  return { center: perAxis((axis) => Math.round(center[axis]) + 0), rotation, scale: factor, mode, axes };
}

function isInside(
  { size, spacing, bounds, distances }: Volume,
  placement: ReturnType<typeof placementOf>,
  point: ReadonlyVec3,
): boolean {
  const offset = subtract(point, placement.center);
  const place = perAxis(
    (axis) => dot(offset, placement.axes[axis]) / placement.scale + (bounds.min[axis] + bounds.max[axis]) / 2,
  );
  if (place.some((metres, axis) => metres < bounds.min[axis] || metres > bounds.max[axis])) return false;
  const [x, y, z] = place.map((metres) => Math.round(metres / spacing));
  return distances[x + size[0] * (y + size[1] * z)] <= 0;
}

function hold(world: World, volume: Volume, preview: VolumePreview, size: number, height: number): void {
  const { scene, water } = resource(world, Stage);
  const { all } = resource(world, Materials);
  const colours = (volume.palette ?? ['rock']).map((name) => all.find((each) => each.name === name)?.colour ?? name);
  const ghost = createGhost(scene, water, preview, colours);
  const settings = stampSettings(world);
  settings.held?.dispose();
  Object.assign(settings, { size, height, turn: 0, tilt: 0 });

  const sides = sidesOf(volume.bounds);
  settings.held = {
    proportions: scale(sides, 1 / Math.max(...sides)),
    show(aim) {
      if (!aim) return ghost.hide();
      const { center, axes, scale, mode } = placementOf(world, volume, aim);
      ghost.show(center, axes, scale, STAMP_COLOURS[mode]);
    },
    stamp(aim) {
      const placement = placementOf(world, volume, aim);
      const { center, rotation, scale, mode } = placement;
      const buries = (player: number) =>
        HULL_POINTS.some((point) => isInside(volume, placement, add(positionOf(world, player), point)));
      if (mode !== 'cut' && playersOf(world).some(buries)) return sayOfStamp(world, BURIES);
      try {
        send(world, EditTerrain, { tool: 'stamp', volume, center, rotation, scale, mode });
        noticesOf(world).hide(STAMP_TOPIC);
      } catch (error) {
        sayOfStamp(world, `Could not stamp there: ${messageOf(error)}`);
      }
    },
    dispose: () => ghost.dispose(),
  };
  chooseTool(world, placeOfStampTool(world));
}

export function holdCopy(world: World, center: ReadonlyVec3, radius: number): void {
  const volume = copyVolume(world, boxAround(center, radius));
  hold(world, volume, previewOf(volume), 2 * radius, 50);
}

/** It starts a little sunk, so that it stands firm on uneven ground. */
export function holdModel(world: World, name: string, volume: Volume, preview: VolumePreview): void {
  const { step } = STAMP_SIZES;
  const wanted = (Math.max(...sidesOf(volume.bounds)) * LEAST_THICKNESS) / preview.thickness || USUAL_SIZE;
  hold(world, volume, preview, step * Math.ceil(clamp(wanted, USUAL_SIZE, LARGEST_START) / step), 90);
  stampSettings(world).mode = 'add';
  const holds = () => chosenTool(world)?.name === STAMP_TOOL && !resource(world, Toolbox).stroke;
  noticesOf(world).show(STAMP_TOPIC, `Press where “${name}” should go.`, { holds });
}
