// What is built around a find. It is ordinary rock and liquid, so nothing that hides a find can resist the drill.
import { vec, type EditRequest, type MaterialName, type ReadonlyVec3 } from '../public.js';
import type { FindPlan } from './find-plans.js';

interface Housing {
  readonly edits: EditRequest[];
  readonly pour?: { liquid: 'brine' | 'air'; at: ReadonlyVec3; volume: number };
}

const above = (at: ReadonlyVec3, metres: number) => vec.add(at, [0, metres, 0]);

const block = (center: ReadonlyVec3, side: number, height: number, material: MaterialName = 'chalk'): EditRequest => ({
  tool: 'fill',
  shape: 'box',
  center,
  size: [side, height, side],
  material,
});

const boulder = (at: ReadonlyVec3): Housing => ({
  edits: [
    { tool: 'fill', center: at, radius: 6, material: 'crystal' },
    { tool: 'fill', center: vec.add(at, [2, -5, -1]), radius: 6.5, material: 'basalt' },
    { tool: 'fill', center: vec.add(at, [-4, -5, 2]), radius: 4, material: 'basalt' },
  ],
});

/** Taller than a maze's walls, so that it shows from outside. */
const pillar = (at: ReadonlyVec3): Housing => ({
  edits: [block(above(at, 1), 7, 13), block(above(at, 8), 9, 3, 'gold')],
});

/** A goblet. It stands clear of the ground, so that brine let out of it always has somewhere lower to go. */
const cistern = (at: ReadonlyVec3): Housing => ({
  edits: [
    { tool: 'carve', center: above(at, 4), radius: 14 },
    { tool: 'fill', center: above(at, -4), to: above(at, -26), radius: 2.5, material: 'chalk' },
    { tool: 'fill', center: above(at, 3), radius: 7.5, material: 'chalk' },
    { tool: 'carve', center: above(at, 3), radius: 5 },
    { tool: 'carve', shape: 'box', center: above(at, 8), size: [17, 7, 17] },
  ],
  pour: { liquid: 'brine', at: above(at, 1), volume: 230 },
});

/** A diving bell of rock, open below. */
const dome = (at: ReadonlyVec3): Housing => ({
  edits: [
    { tool: 'fill', center: above(at, -3), radius: 8.5, material: 'chalk' },
    { tool: 'carve', center: above(at, -3), to: above(at, -11), radius: 6 },
  ],
  pour: { liquid: 'air', at: above(at, -2), volume: 450 },
});

/** A stepped tower with a sealed room, high enough to stand above the lava. */
const vault = (at: ReadonlyVec3): Housing => ({
  edits: [
    block(above(at, -13), 23, 9),
    block(above(at, -6), 17, 7),
    block(at, 13, 11),
    block(above(at, 6), 7, 5, 'gold'),
    { tool: 'carve', center: at, radius: 3 },
  ],
});

const BUILDERS = { boulder, pillar, cistern, dome, vault };

export const housingFor = ({ housing }: FindPlan, at: ReadonlyVec3): Housing => BUILDERS[housing](at);
