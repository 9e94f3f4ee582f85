import * as z from 'zod/mini';
import { defineResource, defineSystem, resource, type World } from '../../../src/ecs/index.js';
import { clamp, type ReadonlyVec3 } from '../../../src/math/vector.js';
import { colour, numberIn, positiveUpTo, triple } from '../../../src/validation/fields.js';
import { parse, refuse } from '../../../src/validation/parse.js';
import { eyeOf } from '../camera.js';
import { shownSeconds } from '../interpolation.js';
import { Stage } from '../stage.js';
import { isParticleKind, type ParticleKind } from './kind.js';
import { createParticleBatch } from './looks.js';
import { ParticlePool } from './pool.js';

/** After a long step of the world, a steady stream makes up for no more than this many seconds. */
const LONGEST_GAP = 0.25;
const STILL: ReadonlyVec3 = [0, 0, 0];

const emissionSchema = z.strictObject({
  at: triple(z.number()),
  /** How many at once: 1 by default, unless there is a `rate`. */
  count: z.optional(numberIn(0, 1e6)),
  /** How many a second, for a call that is made in every frame. */
  rate: z.optional(numberIn(0, 1e6)),
  /** Metres that they are thrown before the water stops them. */
  push: z.optional(triple(z.number())),
  /** Metres a second at which they are carried, as by a current. */
  drift: z.optional(triple(z.number())),
  /** Multiplies the kind's `radius` and `spread`. */
  scale: z.optional(positiveUpTo(1000)),
  /** In place of the kind's: `#RRGGBB`, or red, green and blue from 0 to 1. */
  colour: z.optional(z.union([colour, triple(z.number())], { error: 'a colour such as "#2970C0"' })),
});

/** Where particles start and how many: a `count` at once, or a `rate` for a call that is made in every frame. */
export type Emission = z.input<typeof emissionSchema>;

const Particles = defineResource({
  name: 'hadal:particles',
  saved: false,
  create: (world) => ({ pools: new Map<ParticleKind, ParticlePool>(), shownAt: shownSeconds(world) }),
});

const packed = (colour: string | ReadonlyVec3): number =>
  typeof colour === 'string'
    ? parseInt(colour.slice(1), 16)
    : colour.reduce((sum, channel) => 256 * sum + Math.round(255 * clamp(channel, 0, 1)), 0);

/** Throws particles, which are only for show. Call it from a frame. They keep the world's time, and so stop with it. */
export function emitParticles(world: World, kind: ParticleKind, emission: Emission): void {
  if (!isParticleKind(kind)) refuse('emitParticles', 'kind', kind, 'what defineParticles gives');
  const { at, rate, count = rate === undefined ? 1 : 0, ...rest } = parse('emitParticles', emissionSchema, emission);
  const { push = STILL, drift = STILL, scale = 1, colour = kind.colour } = rest;
  const { pools, shownAt } = resource(world, Particles);
  const now = shownSeconds(world);
  const gap = rate ? clamp(now - shownAt, 0, LONGEST_GAP) : 0;
  // Rounding at random keeps a rate true when a frame is worth less than one.
  const total = Math.min(kind.most, Math.floor(count + (rate ?? 0) * gap + Math.random()));
  if (total === 0) return;
  if (!pools.has(kind))
    pools.set(kind, new ParticlePool(kind, createParticleBatch(resource(world, Stage).water, kind)));
  const thrown = { at, push, drift, scale, colour: packed(colour) };
  for (let n = 0; n < total; n++) pools.get(kind)!.add(thrown, now - gap * Math.random());
}

/** Draws each kind of particle with one mesh. It comes last, so that it shows what any view system has emitted. */
export const showParticles = defineSystem({
  name: 'hadal:showParticles',
  phase: 'draw',
  run(world) {
    const particles = resource(world, Particles);
    particles.shownAt = shownSeconds(world);
    for (const pool of particles.pools.values()) pool.show(eyeOf(world), particles.shownAt);
  },
});
