// What the ocean's rock is made of: beds, then ore, then what has settled on level ground. Each keeps to a band of
// heights, so that a chunk evaluates few of them.
import type { RecipeNode } from './nodes/define-node.js';
import type { Recipe } from './recipe.js';
import { fractal, plane, subtraction, sum, tubes } from './shorthand.js';

const intersection = (...of: RecipeNode[]): RecipeNode => ({ type: 'intersection', of });
const above = (height: number): RecipeNode => ({ type: 'plane', normal: [0, -1, 0], height: -height });
const below = plane;
const crust = (thickness: number): RecipeNode => ({ type: 'crust', thickness });

const beds = (period: number, thickness: number, height: number): RecipeNode => ({
  type: 'strata',
  period,
  thickness,
  height,
  warp: fractal(0.011, 3, 1, { flat: true }),
});

/** Winding strings about 25 m apart, under a skin of rock: they show only where someone has dug. */
const veins = (radius: number): RecipeNode =>
  subtraction(0, tubes(radius, fractal(0.02, 17, 1), fractal(0.02, 17, 1)), crust(0.7));

const pockets = sum(fractal(0.05, 8, 1), -6.6);

const sediment = (angle: number, ...band: RecipeNode[]): RecipeNode =>
  intersection(crust(1.8), { type: 'level', angle }, ...band);

export const oceanMaterials: Recipe['materials'] = [
  { material: 'limestone', where: intersection(beds(21, 3.2, -29), above(-150)) },
  { material: 'shale', where: intersection(beds(29, 4.5, -162), below(-150)) },
  { material: 'copper', where: intersection(veins(1.5), above(-130)) },
  { material: 'iron', where: intersection(veins(1.6), below(-50)) },
  { material: 'gold', where: intersection(veins(1), below(-160)) },
  { material: 'crystal', where: intersection(pockets, below(-135), above(-200)) },
  { material: 'sand', where: sediment(32, above(-130)) },
  { material: 'silt', where: sediment(22, below(-130), above(-700)) },
  { material: 'salt', where: sediment(38, below(-210), above(-275)) },
  { material: 'ash', where: sediment(22, below(-700)) },
];
