import * as z from 'zod/mini';
import { Awake, Body, BodyShape, RockPiece } from '../../components/body.js';
import { AllowGuestCommand } from '../../components/player.js';
import { requirePlugin } from '../../components/plugin.js';
import { Materials } from '../../components/terrain.js';
import { Transform, Velocity } from '../../components/transform.js';
import { attach, defineCommand, onHook, query, resource, spawn, store, type World } from '../../src/ecs/index.js';
import { isColour } from '../../src/edits/stamp.js';
import { middleOf, sidesOf } from '../../src/math/box.js';
import { quaternionOf } from '../../src/math/quaternion.js';
import { axesOf } from '../../src/math/rotation.js';
import { along, subtract } from '../../src/math/vector.js';
import { MAX_SPEED, MAX_SPIN } from '../../src/physics/bodies/solver.js';
import { rockShape } from '../../src/physics/bodies/rock-shape.js';
import { SHAPE_KINDS } from '../../src/physics/bodies/shape.js';
import { colour, numberIn, oneOf, position, triple, withDefault } from '../../src/validation/fields.js';
import { parse } from '../../src/validation/parse.js';
import { volumeSchema } from '../../src/volumes/volume.js';
import { MAX_BODY_SIZE, MAX_DENSITY, MIN_BODY_SIZE, MIN_DENSITY } from './body-state.js';

export const rotation = triple(numberIn(-1e6, 1e6));
export const spin = triple(numberIn(-MAX_SPIN, MAX_SPIN));

const fields = z.strictObject({
  shape: oneOf(SHAPE_KINDS),
  /** Its middle; for a piece of rock, that of its volume's bounds. */
  at: position,
  /** A box's full extent. */
  size: z.optional(triple(numberIn(MIN_BODY_SIZE, MAX_BODY_SIZE))),
  /** Of a sphere or capsule. */
  radius: z.optional(numberIn(MIN_BODY_SIZE / 2, MAX_BODY_SIZE / 4)),
  /** A capsule's, from tip to tip, upright until it is turned. By default, twice its width. */
  length: z.optional(numberIn(MIN_BODY_SIZE, MAX_BODY_SIZE)),
  /** For a piece of rock. It is kept, and must not be changed afterwards. */
  volume: z.optional(volumeSchema),
  /** Kilograms a cubic metre; the sea's is 1,025. */
  density: withDefault(numberIn(MIN_DENSITY, MAX_DENSITY), 2000),
  velocity: withDefault(triple(numberIn(-MAX_SPEED, MAX_SPEED)), [0, 0, 0]),
  /** Yaw, pitch and roll. */
  rotation: withDefault(rotation, [0, 0, 0]),
  /** Radians a second, about the world's axes. */
  spin: withDefault(spin, [0, 0, 0]),
  /** The slope on which it just holds. */
  friction: withDefault(numberIn(0, 10), 0.6),
  /** The share of its speed that it keeps in a collision. */
  bounce: withDefault(numberIn(0, 1), 0),
  /** Times the drag that its shape gives it. */
  drag: withDefault(numberIn(0, 100), 1),
  colour: z.optional(colour),
});

type Request = z.output<typeof fields>;

const neededBy = (field: keyof Request, expected: string, ...shapes: Request['shape'][]) => [
  z.refine<Request>((request) => !shapes.includes(request.shape) || request[field] !== undefined, {
    path: [field],
    error: expected,
    abort: true,
  }),
  z.refine<Request>((request) => shapes.includes(request.shape) || request[field] === undefined, {
    path: [field],
    error: `none, unless shape is "${shapes.join('" or "')}"`,
  }),
];

const bodyRequest = fields.check(
  ...neededBy('size', 'three numbers, [x, y, z]', 'box'),
  ...neededBy('radius', 'a number of metres', 'sphere', 'capsule'),
  ...neededBy('volume', 'a volume, from sim.copy or readVolume', 'rock'),
  z.refine(({ shape, length, radius = 0 }) => length === undefined || (shape === 'capsule' && length >= 2 * radius), {
    path: ['length'],
    error: "a capsule's, of at least twice its radius",
  }),
  z.refine(({ volume }) => !volume || Math.max(...sidesOf(volume.bounds)) <= MAX_BODY_SIZE, {
    path: ['volume'],
    error: `one at most ${MAX_BODY_SIZE} m a side`,
  }),
  z.refine(({ volume }) => !volume || volume.distances.some((metres) => metres <= 0), {
    path: ['volume'],
    error: 'one that holds some rock',
  }),
);

/** A body's shape, place and physical properties, in metres, seconds, radians and kilograms. */
export type BodyRequest = z.input<typeof bodyRequest>;

function extentOf({
  shape,
  size,
  radius = 0,
  length,
  volume,
}: Pick<Request, 'shape' | 'size' | 'radius' | 'length' | 'volume'>): readonly number[] {
  if (volume) return sidesOf(volume.bounds);
  return size ?? [2 * radius, shape === 'capsule' ? (length ?? 4 * radius) : 2 * radius, 2 * radius];
}

/** Makes a rigid body, and gives its entity. */
export function spawnBody(world: World, request: BodyRequest): number {
  requirePlugin(world, 'physics', 'spawnBody');
  const { shape, at, size, radius, length, volume, velocity, rotation, spin, colour, ...matter } = parse(
    'spawnBody',
    bodyRequest,
    request,
  );
  const piece = volume && rockShape(volume);
  const offset = piece ? subtract(piece.center, middleOf(volume.bounds)) : [0, 0, 0];
  const [x, y, z] = axesOf(rotation).reduce((point, axis, n) => along(point, axis, offset[n]), at);
  const [width, height, depth] = extentOf({ shape, size, radius, length, volume });
  const [turnX, turnY, turnZ, turnW] = quaternionOf(rotation);
  const entity = spawn(
    world,
    [
      Body,
      {
        shape: SHAPE_KINDS.indexOf(shape),
        width,
        height,
        depth,
        turnX,
        turnY,
        turnZ,
        turnW,
        colour: colour === undefined ? undefined : parseInt(colour.slice(1), 16),
        ...matter,
      },
    ],
    [Transform, { x, y, z, yaw: rotation[0], pitch: rotation[1] }],
    [Velocity, { x: velocity[0], y: velocity[1], z: velocity[2] }],
    [Awake, { spinX: spin[0], spinY: spin[1], spinZ: spin[2] }],
    [BodyShape, { shape: piece }],
  );
  if (volume) attach(world, entity, RockPiece, { volume });
  // Its colours become materials, as a stamp's do, so that it can be drawn in them.
  for (const name of volume?.palette?.filter(isColour) ?? []) resource(world, Materials).numberOfColour(name);
  return entity;
}

/** The command behind `sim.spawnBody`. A system calls `spawnBody` instead, which gives the entity. */
export const SpawnBody = defineCommand({
  name: 'hadal:spawnBody',
  schema: bodyRequest,
  // A body probes the rock from all of its surface, in each tick until it rests.
  cost(_world, request) {
    const longest = Math.max(...extentOf(request));
    return 1 + 0.38 * longest * longest + (request.volume?.distances.length ?? 0) / 2000;
  },
  apply: (world, request) => void spawnBody(world, request),
});

/** Bodies in a world, beyond which guests may add none. */
const MOST_FOR_GUESTS = 500;

export const limitGuestsBodies = onHook(
  AllowGuestCommand,
  (world, name) => name !== SpawnBody.name || query(world, [store(world, Body)]).length < MOST_FOR_GUESTS,
);
