import type { FigureShape } from '../../../../public-view.js';
import type { Vec3 } from '../../../../public.js';
import { ORES, type Load, type Ore } from '../../../mining/components.js';
import { DECK, IRON, TIMBER } from './hull.js';
import { Model, paint, scatter, SIDES, times, TURN } from './model.js';

/** Each ore's colour in the rock, made bright enough to be a light. */
export const ORE_COLOURS: Record<Ore, string> = {
  copper: '#35F0B8',
  iron: '#FF6A3C',
  gold: '#FFC630',
  crystal: '#9CF0FF',
  cobalt: '#6A82FF',
};

export const chiefOre = (load: Load): Ore => ORES.reduce((most, ore) => (load[ore] > load[most] ? ore : most));

/** It hangs from a float, which has a lamp. */
export function crateShape(ore: Ore, isLost: boolean, detail: number): FigureShape {
  const model = new Model(detail);
  for (const y of [-0.4, 0, 0.4]) model.box([0, y, 0], [1.7, 0.35, 1.2], y ? DECK : paint(ORE_COLOURS[ore], 0.5));
  model.box([0, 0, 0], [1.6, 1.1, 1.1], TIMBER);
  for (const side of SIDES) {
    model
      .box([0.62 * side, 0, 0], [0.14, 1.22, 1.28], IRON)
      .rod([0.62 * side, 0.6, 0], [0, 1.7, 0], [0.025], IRON, { sides: 3 });
  }
  for (let n = 0; n < model.count(6); n++)
    model.box(
      [1.1 * scatter(n) - 0.55, 0.62, 0.6 * scatter(n, 1) - 0.3],
      [0.4, 0.36, 0.34],
      paint(ORE_COLOURS[ore], 0.9),
      n,
      2 * n + 0.5,
    );
  model
    .blob([0, 2, 0], 0.42, paint('#FF7A2A', 0.3), 10)
    .lamp([0, 2.55, 0], 0.18, isLost ? '#FF5A3C' : ORE_COLOURS[ore], { phase: 0 });
  return model.finish('crate', { roughness: 0.8 });
}

export const FUSE_COLOUR = '#FF4028';

export function chargeShape(detail: number): FigureShape {
  const model = new Model(detail);
  const band = (along: number) => paint(along < 0.3 ? '#E8492B' : along < 0.45 ? '#FFF3DA' : '#46566A');
  model.blob([0, 0, 0], [0.26, 0.26, 0.7], band, 12);
  for (const lean of [0.8, -0.8]) model.box([0, 0, 0.55], [0.75, 0.04, 0.3], paint('#FFA914'), 0, lean);
  return model
    .lamp([0, 0, 0.75], 0.12, FUSE_COLOUR)
    .glow([0, 0, 0.75], 2, FUSE_COLOUR, { strength: 0.4 })
    .finish('charge');
}

const SCAN_RAYS = 8;
const SCAN_COLOUR = '#7DFFD8';

/** A cone of rays from the node to a ring, which is joint 1, and a bar that sweeps the ring, which is joint 2. */
export function scanShape(detail: number): FigureShape {
  const model = new Model(detail);
  const round = (turns: number): Vec3 => [Math.sin(TURN * turns), Math.cos(TURN * turns), 0];
  for (let n = 0; n < SCAN_RAYS; n++)
    model.glow([0, 0, 0], 0.017, SCAN_COLOUR, {
      to: round(n / SCAN_RAYS),
      toJoint: 1,
      strength: 0.25,
      phase: n / SCAN_RAYS,
    });
  for (let n = 0; n < 24; n++) model.on(1).glow(round(n / 24), 0.022, SCAN_COLOUR, { to: round((n + 0.8) / 24) });
  model.on(2).glow([-1, 0, 0], 0.03, SCAN_COLOUR, { to: [1, 0, 0] });
  for (const side of SIDES)
    model.on(0).glow([0, 0, 0], 0.02, SCAN_COLOUR, { to: [side, 0, 0], toJoint: 2, strength: 0.3 });
  return model.glow([0, 0, 0], 0.5, SCAN_COLOUR).finish('scan', { pivots: times(3, () => [0, 0, 0]) });
}
