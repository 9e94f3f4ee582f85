import {
  addLight,
  drawingOf,
  shownSeconds,
  emitParticles,
  shownPose,
  silt,
  createFigure,
} from '../../../public-view.js';
import {
  defineResource,
  entityOf,
  events,
  resource,
  vec,
  velocityOf,
  type ReadonlyVec3,
  type World,
} from '../../../public.js';
import { OutpostFounded, UpgradeBuilt } from '../../base/components.js';
import { Blasted, HullFailed, HullStruck } from '../../components.js';
import { FindFreed, FindTaken, SEAL_RADIUS } from '../../finds/components.js';
import { FINDS, type FindKind } from '../../finds/plans.js';
import { weightOf } from '../../mining/cargo.js';
import { OreTaken } from '../../mining/components.js';
import { chiefOre, ORE_COLOURS } from './models/gear.js';
import { LAMPLIGHT } from './models/outposts.js';
import { air, drawIn, plume, shards, sparks } from './particles.js';

const FIRE = '#FF9A3C';
const FLASH_SECONDS = 0.8;

/** The latest flash: a ball of fire that swells and dies, and lights the rock. */
const Flash = defineResource({
  name: 'hadal:flash',
  saved: false,
  create(world) {
    const glows = [
      { at: [0, 0, 0], radius: 2.2, colour: '#FF5A1E', strength: 2 },
      { at: [0, 0, 0], radius: 1.2, colour: '#FFD98A', strength: 2.5 },
    ] as const;
    const figure = createFigure(world, { name: 'flash', glows });
    return { figure, light: addLight(figure.node, { colour: FIRE }), radius: 0, since: -Infinity };
  },
});

function startFlash(world: World, at: ReadonlyVec3, radius: number): void {
  Object.assign(resource(world, Flash), { radius, since: shownSeconds(world) }).figure.node.position.set(...at);
}

function showFlash(world: World): void {
  const { figure, light, radius, since } = resource(world, Flash);
  const left = Math.max(0, 1 - (shownSeconds(world) - since) / FLASH_SECONDS);
  figure.node.setEnabled(left > 0);
  if (left === 0) return;
  figure.pose(0, { scale: radius * (1 - 0.6 * left ** 4) });
  figure.shine(left * left);
  light.intensity = drawingOf(world).isMotionReduced ? 0 : 5 * left * left;
  light.range = 6 * radius;
}

function showBlast(world: World, at: ReadonlyVec3, radius: number): void {
  startFlash(world, at, radius);
  emitParticles(world, sparks, { at, count: 60, scale: 1.3 * radius, colour: FIRE });
  emitParticles(world, air, { at, count: 70, scale: 0.7 * radius });
  emitParticles(world, shards, { at, count: 40, colour: '#6A625A' });
  emitParticles(world, silt, { at, count: 4, scale: 0.9 * radius, colour: '#A8845C' });
}

function showFreeing(world: World, kind: FindKind, at: ReadonlyVec3): void {
  if (kind !== 'crust' && kind !== 'ice')
    return emitParticles(world, air, { at, count: kind === 'wreck' ? 120 : 25, scale: 2.5, push: [0, 3, 0] });
  const colour = kind === 'crust' ? '#E070B4' : '#CFF4FF';
  emitParticles(world, shards, { at, count: kind === 'crust' ? 120 : 40, colour });
  emitParticles(world, sparks, { at, count: 20, scale: SEAL_RADIUS, colour });
  if (kind === 'crust') return;
  emitParticles(world, plume, { at, count: 5, scale: 2.5 });
  emitParticles(world, air, { at, count: 70, scale: SEAL_RADIUS });
}

/** Glints fly from the drill, or from all round for a crate, into the hold. */
function showOre(world: World): void {
  for (const { entity, load, isCrate } of events(world, OreTaken)) {
    const player = entityOf(world, entity);
    if (player === undefined) continue;
    const { position, forward } = shownPose(world, player);
    const [from, count] = [vec.along(position, forward, isCrate ? 0 : 4), 8 * Math.sqrt(weightOf(load))];
    drawIn(world, from, isCrate ? 4 : 2.2, position, count, ORE_COLOURS[chiefOre(load)], velocityOf(world, player));
  }
}

export function showEvents(world: World): void {
  for (const { kind, position } of events(world, FindFreed)) showFreeing(world, kind, position);
  for (const { position: at } of [...events(world, HullStruck), ...events(world, HullFailed)]) {
    startFlash(world, at, 0.9);
    emitParticles(world, sparks, { at, count: 14, scale: 3, colour: FIRE });
    emitParticles(world, shards, { at, count: 14, scale: 0.35, colour: '#FFA914' });
    emitParticles(world, air, { at, count: 50, scale: 1.4 });
  }
  for (const { name, position } of events(world, FindTaken))
    emitParticles(world, sparks, { at: position, count: 32, scale: 3, colour: FINDS[name].colour });
  for (const { position } of events(world, OutpostFounded))
    emitParticles(world, sparks, { at: position, count: 60, scale: 3, colour: LAMPLIGHT });
  for (const { entity } of events(world, UpgradeBuilt)) {
    const player = entityOf(world, entity);
    if (player !== undefined)
      emitParticles(world, sparks, { at: shownPose(world, player).position, count: 90, scale: 2.5, colour: '#BFE8FF' });
  }
  for (const { position, radius } of events(world, Blasted)) showBlast(world, position, radius);
  showOre(world);
  showFlash(world);
}
