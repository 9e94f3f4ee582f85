import { Hull } from '../../../components/submarine.js';
import { positionOf } from '../../../components/pose.js';
import { defineResource, defineSystem, isDeclared, query, resource, send, store } from '../../../src/ecs/index.js';
import type { World } from '../../../src/ecs/index.js';
import { along, distance, type ReadonlyVec3, type Vec3 } from '../../../src/math/vector.js';
import { WORLD_REACH } from '../../../src/validation/fields.js';
import type { Aim, Choice, Slider, Tool } from '../../input/view-plugin.js';
import { Batch } from '../../render/models/batch.js';
import { Stage } from '../../render/stage.js';
import { raycast } from '../../terrain/queries.js';
import { noticesOf } from '../../ui/game.js';
import { DropBody, droppedBodies, droppedWithin, MOST_DROPPED, RemoveDropped } from '../drop-body.js';
import { bodiesWithin, raycastAll } from '../queries.js';
import type { BodyRequest } from '../spawn-body.js';
import { boxSolid, createSolidMaterial, roundSolid } from './solids.js';

/** Rubber sinks in the sea and floats on brine. */
const STUFFS = {
  cork: { colour: '#E6C590', density: 240, friction: 0.7, bounce: 0.3 },
  wood: { colour: '#C8873F', density: 700, friction: 0.6, bounce: 0.1 },
  rubber: { colour: '#E8492B', density: 1100, friction: 1, bounce: 0.8 },
  brick: { colour: '#B8695A', density: 1900, friction: 0.7, bounce: 0 },
  stone: { colour: '#B9B7AE', density: 2600, friction: 0.7, bounce: 0 },
  iron: { colour: '#6C7A8C', density: 7870, friction: 0.5, bounce: 0.1 },
};
const SHAPES = ['box', 'sphere', 'capsule', 'remove'] as const;

const TOPIC = 'hadal:drop';
const FULL = `A world holds ${MOST_DROPPED} dropped things. Remove some to drop more.`;
const NO_ROOM = 'There is no room for it here. Point somewhere more open, or make it smaller.';
const REMOVAL_COLOUR = '#FF7A59';
/** Metres: that a thing falls, that it is lifted at most to clear others, and from the camera where there is no rock. */
const [FALL, MOST_LIFT, OPEN_REACH] = [2, 24, 20];
/** A held button drops at every so many applications of the tool. */
const APPLICATIONS_PER_DROP = 4;

interface Chosen {
  shape: (typeof SHAPES)[number];
  stuff: keyof typeof STUFFS;
  /** Metres: a box's side, a sphere's diameter, or a capsule's length. */
  size: number;
  /** Where this frame's preview is. */
  ghostAt?: ReadonlyVec3;
}

const Settings = defineResource({
  name: 'hadal:dropSettings',
  saved: false,
  create: (): Chosen => ({ shape: 'box', stuff: 'stone', size: 2 }),
});

const choice = (label: string, field: 'shape' | 'stuff', choices: Choice['choices']): Choice => ({
  label,
  choices,
  get: (world) => resource(world, Settings)[field],
  set: (world, name) => Object.assign(resource(world, Settings), { [field]: name }),
});

const sizeSlider: Slider = {
  label: 'Size',
  min: 0.5,
  max: 8,
  step: 0.5,
  wheel: true,
  format: (metres) => `${metres} m`,
  get: (world) => resource(world, Settings).size,
  set: (world, metres) => (resource(world, Settings).size = metres),
};

/** A capsule lies on its side, or it would balance on its tip. */
function requestFor({ shape, size, stuff }: Chosen, at: Vec3): BodyRequest {
  if (shape === 'box') return { shape, at, size: [size, size, size], ...STUFFS[stuff] };
  if (shape === 'sphere') return { shape, at, radius: size / 2, ...STUFFS[stuff] };
  return { shape: 'capsule', at, radius: size / 4, rotation: [0, 0, Math.PI / 2], ...STUFFS[stuff] };
}

function isTaken(world: World, at: ReadonlyVec3, reach: number): boolean {
  const hulls = isDeclared(world, Hull) ? query(world, [store(world, Hull)]) : [];
  return (
    hulls.some((hull) => distance(positionOf(world, hull), at) < reach + store(world, Hull).radius[hull]) ||
    bodiesWithin(world, at, reach).length > 0
  );
}

const isInWorld = (point: ReadonlyVec3) => point.every((part) => Math.abs(part) <= WORLD_REACH);

/** Off the rock that is pointed at, and above whatever is there already. Undefined if there is no room. */
function placeFor(world: World, { from, direction, hit }: Aim): Vec3 | undefined {
  const { shape, size } = resource(world, Settings);
  const reach = size * (shape === 'box' ? Math.sqrt(0.75) : 0.5);
  const start = hit ? along(hit.point, hit.normal, reach) : along(from, direction, OPEN_REACH + size);
  if (!isInWorld(start) || (hit && raycast(world, along(hit.point, hit.normal, 0.1), hit.normal, size)))
    return undefined;
  const headroom = (raycast(world, start, [0, 1, 0], MOST_LIFT)?.distance ?? MOST_LIFT) - reach;
  for (let lift = Math.max(0, Math.min(hit ? FALL : 0, headroom)); lift <= Math.max(0, headroom); lift += reach) {
    const at = along(start, [0, 1, 0], lift);
    if (isInWorld(at) && !isTaken(world, at, reach)) return at;
  }
  return undefined;
}

function removalAt(world: World, { from, direction, reach }: Aim) {
  const hit = raycastAll(world, from, direction, reach);
  return hit && { center: hit.point, radius: resource(world, Settings).size };
}

function drop(world: World, aim: Aim, isFirst: boolean): void {
  const isFull = () => droppedBodies(world).length >= MOST_DROPPED;
  const offer = { label: 'Remove all', act: () => send(world, RemoveDropped, {}) };
  if (isFull()) return noticesOf(world).show(TOPIC, FULL, { offer, holds: isFull, seconds: 20 });
  const at = placeFor(world, aim);
  if (at) send(world, DropBody, requestFor(resource(world, Settings), at));
  else if (isFirst) noticesOf(world).show(TOPIC, NO_ROOM, { seconds: 4 });
}

function remove(world: World, aim: Aim): void {
  const within = removalAt(world, aim);
  if (within && droppedWithin(world, within).length > 0) send(world, RemoveDropped, { within });
}

/** Drops boxes, spheres and capsules, and takes them away again. */
export const dropTool: Tool = {
  name: 'hadal:drop',
  label: 'Drop',
  icon: 'M6 10h12v11H6zM6 10l12 11M8 2v4M12 3v4M16 2v4',
  settings: [
    choice(
      'Drop or remove',
      'shape',
      SHAPES.map((name) => ({ name })),
    ),
    sizeSlider,
    choice(
      'Made of',
      'stuff',
      Object.entries(STUFFS).map(([name, { colour }]) => ({ name, colour })),
    ),
  ],
  press(world) {
    let applications = 0;
    return (aim) => {
      if (resource(world, Settings).shape === 'remove') remove(world, aim);
      else if (applications++ % APPLICATIONS_PER_DROP === 0) drop(world, aim, applications === 1);
    };
  },
  preview(world, aim) {
    const settings = resource(world, Settings);
    if (settings.shape === 'remove') {
      const within = removalAt(world, aim);
      return within && { ...within, colour: REMOVAL_COLOUR };
    }
    settings.ghostAt = placeFor(world, aim);
    return aim.hit && { center: aim.hit.point, radius: settings.size / 2, colour: STUFFS[settings.stuff].colour };
  },
};

const Ghosts = defineResource({
  name: 'hadal:dropGhosts',
  saved: false,
  create(world) {
    const material = createSolidMaterial(resource(world, Stage).water, 'body to drop', 0.55);
    return [new Batch('box to drop', boxSolid(), material), new Batch('ball to drop', roundSolid(20, 5), material)];
  },
});

/** Shows, see-through, what the tool would drop. */
export const previewDrop = defineSystem({
  name: 'hadal:previewDrop',
  phase: 'view',
  after: ['previewTool'],
  run(world) {
    const [settings, ghosts] = [resource(world, Settings), resource(world, Ghosts)];
    const { ghostAt, shape, size, stuff } = settings;
    const [half, radius] = shape === 'box' ? [size / 2, 0] : [0, shape === 'sphere' ? size / 2 : size / 4];
    if (ghostAt)
      ghosts[Number(shape !== 'box')]
        .place(0, 0, 0, radius)
        .aim(0, 0, Math.SQRT1_2, Math.SQRT1_2)
        .stretch(half, size / 2 - radius, half, parseInt(STUFFS[stuff].colour.slice(1), 16));
    for (const ghost of ghosts) ghost.show(ghostAt ?? [0, 0, 0]);
    settings.ghostAt = undefined;
  },
});
