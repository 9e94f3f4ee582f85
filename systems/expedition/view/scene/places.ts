import { addLight, bubbles, drawingOf, emitParticles, type LightOptions } from '../../../public-view.js';
import { positionOf, store, vec, type ReadonlyVec3 } from '../../../public.js';
import { Outpost } from '../../base/components.js';
import { MOON_POOL_DOOR } from '../../base/outposts.js';
import { Den } from '../../creatures/eel.js';
import { Sight, SIGHTS, type SightName } from '../../sights.js';
import { figureOf, rangeOf, Timing, wave, type Actor, type Role, type ShapeMaker } from './actor.js';
import { bathyscapheShape, skiffShape, trawlerShape } from './models/boats.js';
import { scatter, TURN } from './models/model.js';
import { beaconShape, berthShape, DECK_HEIGHT, LAMPLIGHT, workshopShape } from './models/outposts.js';
import { CHIMNEYS, denShape, gateShape, shrineShape, ventShape } from './models/sites.js';
import { plume } from './particles.js';

function lightAt({ node }: Pick<Role, 'node'>, at: ReadonlyVec3, options: LightOptions) {
  const light = addLight(node, options);
  light.position.set(...at);
  return light;
}

/** `light` is the colour that it casts about it, and `smoke` that of a vent's plume. */
const SIGHT_LOOKS: Record<SightName, { shape: ShapeMaker; light: string; smoke?: string }> = {
  skiff: { shape: skiffShape, light: '#FFD98A' },
  trawler: { shape: trawlerShape, light: '#FFD98A' },
  bathyscaphe: { shape: bathyscapheShape, light: '#9FD8FF' },
  gate: { shape: gateShape, light: '#8FF0D0' },
  shrine: { shape: shrineShape, light: '#FFB8E6' },
  seep: { shape: (detail) => ventShape('#D9B23A', detail), light: '#FF8A3C', smoke: '#C8B48C' },
  smoker: { shape: (detail) => ventShape('#EDE8DC', detail), light: '#FF8A3C', smoke: '#FFFFFF' },
};

export function sight(role: Role): Actor {
  const { world, entity } = role;
  const [name, position] = [store(world, Sight).name[entity]!, positionOf(world, entity)];
  const { shape, light, smoke } = SIGHT_LOOKS[name];
  const [figure, timing] = [figureOf(role, shape), new Timing(role)];
  if (SIGHTS[name].kind === 'wreck') figure.node.rotation.set(0.08, TURN * scatter(position[0]), -0.26);
  lightAt(figure, [1, 8, 3], { colour: light, intensity: 1.2, range: 24 });
  return () => {
    figure.shine(1, 0.35 * timing.advance());
    if (!smoke) return;
    const rate = drawingOf(world).isLean ? 1.2 : 5;
    for (const top of CHIMNEYS) {
      const at = vec.add(position, top);
      emitParticles(world, plume, {
        at,
        rate,
        push: [0, 1.5, 0],
        drift: [0.3, 0, 0.1],
        scale: 0.35 + top[1] / 12,
        colour: smoke,
      });
      emitParticles(world, bubbles, { at, rate: 5, push: [0, 2, 0], scale: 1.5 });
    }
  };
}

export function den(role: Role): Actor {
  const { world, entity } = role;
  const [figure, timing] = [figureOf(role, denShape), new Timing(role)];
  const [x, , z] = vec.subtract(positionOf(world, entity), store(world, Den).chamber[entity]!);
  figure.node.rotation.y = Math.atan2(x, z);
  lightAt(figure, [0, 0, -1], { colour: '#9CFF70', intensity: 0.8, range: 11 });
  return () => figure.shine(1, 0.2 * timing.advance());
}

/** Metres between which an outpost's beacon comes up, and within which its fittings are drawn without a GPU. */
const BEACON = { from: 20, to: 45 };
const LEAN_REACH = 60;

export function outpost(role: Role): Actor {
  const { world, entity } = role;
  const isMoonPool = store(world, Outpost).isMoonPool[entity] > 0;
  const [berth, beacon, timing] = [figureOf(role, berthShape), figureOf(role, beaconShape), new Timing(role)];
  const door = vec.subtract(MOON_POOL_DOOR, positionOf(world, entity));
  const fittings = isMoonPool ? [berth, figureOf(role, (detail) => workshopShape(door, detail))] : [berth];
  lightAt(berth, [0, isMoonPool ? DECK_HEIGHT + 2.5 : 1.5, 0], {
    colour: LAMPLIGHT,
    intensity: isMoonPool ? 1.1 : 2.2,
    range: 20,
  });
  if (isMoonPool) lightAt(berth, vec.scale(door, 0.72), { colour: LAMPLIGHT, intensity: 1.4, range: 13 });
  return () => {
    const [seconds, range, { visibility, isLean }] = [timing.advance(), rangeOf(role), drawingOf(world)];
    const isNear = range < (isLean ? LEAN_REACH : visibility + 20);
    for (const figure of fittings) {
      if (figure.node.isEnabled(false) !== isNear) figure.node.setEnabled(isNear);
      figure.shine(1, 0.5 * seconds);
    }
    berth.node.position.y = (isMoonPool ? 0.9 : 0) + 0.05 * wave(0.3 * seconds);
    beacon.shine(vec.smoothstep((range - BEACON.from) / (BEACON.to - BEACON.from)), 0.35 * seconds);
  };
}
