import {
  addLight,
  drawingOf,
  shownSeconds,
  emitParticles,
  shownPose,
  silt,
  Stage,
  TransformNode,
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
import { OutpostChanged, UpgradeBuilt } from '../../base/components.js';
import { Blasted, HullFailed, HullStruck } from '../../components.js';
import { FindFreed, FindTaken, SEAL_RADIUS } from '../../finds/components.js';
import { FINDS, type FindKind } from '../../finds/plans.js';
import { weightOf } from '../../mining/cargo.js';
import { OreTaken } from '../../mining/components.js';
import { chiefOre, ORE_COLOURS } from './models/gear.js';
import { LAMPLIGHT } from './models/outposts.js';
import { air, drawIn, flash, plume, shards, sparks } from './particles.js';

const FIRE = '#FFB060';
/** Seconds for which a blast lights the rock. */
const GLARE_SECONDS = 0.7;

const Glare = defineResource({
  name: 'hadal:glare',
  saved: false,
  create(world) {
    const node = new TransformNode('glare', resource(world, Stage).scene);
    return { node, light: addLight(node, { colour: FIRE, intensity: 0, range: 40 }), since: -Infinity };
  },
});

function showBlast(world: World, at: ReadonlyVec3, radius: number): void {
  const glare = resource(world, Glare);
  glare.node.position.set(...at);
  glare.since = shownSeconds(world);
  emitParticles(world, flash, { at, count: 8, scale: 0.7 * radius, colour: FIRE });
  emitParticles(world, sparks, { at, count: 70, scale: 1.6 * radius, colour: FIRE });
  emitParticles(world, air, { at, count: 140, scale: 0.9 * radius });
  emitParticles(world, shards, { at, count: 30, colour: '#6A625A' });
  emitParticles(world, silt, { at, count: 6, scale: 0.7 * radius, colour: '#8A8070' });
}

function showFreeing(world: World, kind: FindKind, at: ReadonlyVec3): void {
  if (kind === 'wreck') return emitParticles(world, air, { at, count: 120, scale: 2.5, push: [0, 3, 0] });
  const colour = kind === 'crust' ? '#E070B4' : '#CFF4FF';
  emitParticles(world, shards, { at, count: kind === 'crust' ? 120 : 40, colour });
  emitParticles(world, sparks, { at, count: 60, scale: SEAL_RADIUS, colour });
  if (kind === 'crust') return;
  emitParticles(world, plume, { at, count: 10, scale: 2.5 });
  emitParticles(world, air, { at, count: 200, scale: SEAL_RADIUS });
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
  for (const { position, radius } of events(world, Blasted)) showBlast(world, position, radius);
  for (const { kind, position } of events(world, FindFreed)) showFreeing(world, kind, position);
  for (const { position: at } of [...events(world, HullStruck), ...events(world, HullFailed)]) {
    emitParticles(world, flash, { at, count: 2, scale: 1.4, colour: '#FF6A4A' });
    emitParticles(world, sparks, { at, count: 40, scale: 2.5, colour: FIRE });
    emitParticles(world, shards, { at, count: 14, scale: 0.35, colour: '#FFA914' });
    emitParticles(world, air, { at, count: 50, scale: 1.4 });
  }
  for (const { name, position } of events(world, FindTaken))
    emitParticles(world, sparks, { at: position, count: 70, scale: 3, colour: FINDS[name].colour });
  for (const { position, isLost } of events(world, OutpostChanged))
    emitParticles(world, isLost ? air : sparks, { at: position, count: 60, scale: 3, colour: LAMPLIGHT });
  for (const { entity } of events(world, UpgradeBuilt)) {
    const player = entityOf(world, entity);
    if (player !== undefined)
      emitParticles(world, sparks, { at: shownPose(world, player).position, count: 90, scale: 2.5, colour: '#BFE8FF' });
  }
  showOre(world);
  const { light, since } = resource(world, Glare);
  const left = drawingOf(world).isMotionReduced ? 0 : Math.max(0, 1 - (shownSeconds(world) - since) / GLARE_SECONDS);
  light.intensity = 14 * left * left;
}
