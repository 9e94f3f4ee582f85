// What can be taken, raised or thrown.
import { addLight, bubbles, drawingOf, emitParticles, playSoundAt, shownPose } from '../../../public-view.js';
import { Body, has, positionOf, store, TICKS_PER_SECOND, vec, velocityOf, type Vec3 } from '../../../public.js';
import { ECHO, Find, Wreck } from '../../finds/components.js';
import { wreckHolding } from '../../finds/finds.js';
import { FINDS } from '../../finds/plans.js';
import { openMouths } from '../../finds/seals.js';
import { isTrove } from '../../finds/trove-plans.js';
import { roofOver } from '../../finds/troves.js';
import { WRECK } from '../../finds/wrecks.js';
import { Charge } from '../../gear/charges.js';
import { cargoOf } from '../../mining/cargo.js';
import { Crate } from '../../mining/components.js';
import { figureOf, Timing, wave, type Actor, type Role } from './actor.js';
import { lensShape, skeletonShape } from './models/digs.js';
import { WRECK_PARTS, wreckShape } from './models/wreck.js';
import { chargeShape, chiefOre, crateShape, FUSE_COLOUR } from './models/gear.js';
import { mix } from './models/model.js';
import { ECHO_RINGS, relicShape } from './models/relics.js';
import { air, plume, sparks } from './particles.js';
import { EFFECTS } from './sounds/effects.js';

/** The rings rise from a located find through whatever hides it: how high in metres, and how slowly. */
const RING_RISE = 20;
const RING_SECONDS = 6;
/** A trove has to show round the marker. One that is a body keeps its body's size. */
const TROVE_SCALE = 1.6;

/** A skeleton, or lenses with a beam on each that has daylight. */
function digOf(role: Role): Actor | undefined {
  const { world, entity } = role;
  const [kind, { spots = [] } = {}] = [store(world, Find).kind[entity]!, store(world, Find).landmarks[entity]];
  if (kind === 'fossil') figureOf(role, skeletonShape);
  if (kind !== 'shaded') return undefined;
  const lenses = spots.map((spot) => {
    const figure = figureOf(role, lensShape);
    figure.node.position.set(...vec.subtract(spot, positionOf(world, entity)));
    return { spot, figure };
  });
  return () => {
    for (const { spot, figure } of lenses) figure.pose(1, { scale: Number(!roofOver(world, spot)) });
  };
}

export function find(role: Role): Actor {
  const { world, entity, node } = role;
  const { name, landmarks, unlocked } = store(world, Find);
  const plan = FINDS[name[entity]!];
  const [figure, timing] = [figureOf(role, (detail) => relicShape(plan, detail)), new Timing(role)];
  const showDig = digOf(role);
  return () => {
    showDig?.();
    const seconds = timing.advance();
    const scale = Number(wreckHolding(world, entity) === undefined);
    figure.pose(
      0,
      isTrove(name[entity]!)
        ? { scale: has(world, entity, Body) ? 1 : TROVE_SCALE }
        : { pitch: 0.35, yaw: 0.7 * seconds, scale },
    );
    for (const at of openMouths(world, landmarks[entity] ?? {})) {
      emitParticles(world, air, { at, rate: 24, push: [0, 5, 0] });
      emitParticles(world, plume, { at, rate: 1.5, push: [0, 2.5, 0], scale: 0.5 });
    }
    if (unlocked[entity] % 1 > 0)
      emitParticles(world, sparks, { at: node.position.asArray(), rate: 30, scale: 2, colour: '#BFE8FF' });
    // A body's rings would tumble with it.
    const isLocated = store(world, Find).echo[entity] === ECHO.located && !has(world, entity, Body);
    for (let ring = 1; ring <= ECHO_RINGS; ring++) {
      const progress = (seconds / RING_SECONDS + ring / ECHO_RINGS) % 1;
      figure.pose(ring, { at: [0, RING_RISE * progress, 0], scale: isLocated ? Math.sin(Math.PI * progress) : 0 });
    }
  };
}

/** As it fills, the tarpaulin over its hold swells, its portholes turn silver from the bow back, and it leaks. */
export function wreck(role: Role): Actor {
  const { world, entity, node } = role;
  const [figure, timing, state] = [figureOf(role, wreckShape), new Timing(role), store(world, Wreck)];
  let [full, open] = [state.air[entity] / WRECK.mostAir, Number(!state.find[entity])];
  return () => {
    const seconds = timing.advance();
    full = timing.ease(full, state.air[entity] / WRECK.mostAir, 0.5);
    open = timing.ease(open, !state.find[entity], 0.3);
    figure.pose(WRECK_PARTS.hatch, { pitch: 1.7 * open });
    figure.pose(WRECK_PARTS.tarpaulin, {
      scale: [1, mix(0.12, 1, Math.sqrt(full)) * (1 + 0.03 * wave(0.6 * seconds)), 1],
    });
    for (let n = 0; n < WRECK_PARTS.portholeCount; n++)
      figure.pose(WRECK_PARTS.portholes + n, { scale: Number(full * WRECK_PARTS.portholeCount > n + 0.1) });
    const at = vec.add(node.position.asArray(), [0, 1.5, 0]);
    if (full > 0.01) emitParticles(world, bubbles, { at, rate: 6 + 30 * full, scale: 3 });
  };
}

export function crate(role: Role): Actor {
  const { world, entity } = role;
  const [ore, isLost] = [chiefOre(cargoOf(world, entity)), store(world, Crate).isLost[entity] > 0];
  const [figure, timing] = [figureOf(role, (detail) => crateShape(ore, isLost, detail)), new Timing(role)];
  return () => {
    const seconds = timing.advance();
    figure.node.position.y = 0.15 * wave(0.25 * seconds);
    figure.node.rotation.set(0.08 * wave(0.17 * seconds), 0.2 * seconds, 0.08 * wave(0.21 * seconds));
    figure.shine(1, 0.7 * seconds);
  };
}

/** Its fuse blinks and ticks, ever faster. */
export function charge(role: Role): Actor {
  const { world, entity } = role;
  const figure = figureOf(role, chargeShape);
  const light = addLight(figure.node, { colour: FUSE_COLOUR, range: 9 });
  light.position.z = 1.5;
  let [wasLit, velocity] = [false, [0, 0, -1] as Vec3];
  return () => {
    const { position, speed } = shownPose(world, entity);
    if (speed > 0) velocity = velocityOf(world, entity);
    figure.node.rotation.set(
      Math.atan2(velocity[1], Math.hypot(velocity[0], velocity[2])),
      Math.atan2(-velocity[0], -velocity[2]),
      0,
    );
    const isLit = (5 * Math.sqrt(store(world, Charge).fuse[entity] / TICKS_PER_SECOND + 0.2)) % 1 > 0.55;
    if (isLit && !wasLit) playSoundAt(world, EFFECTS.fuse, position, 70);
    wasLit = isLit;
    figure.shine(isLit ? 2 : 0.05);
    light.intensity = isLit && !drawingOf(world).isMotionReduced ? 2 : 0;
    if (speed > 0) emitParticles(world, air, { at: position, rate: 50, scale: 0.4 });
  };
}
