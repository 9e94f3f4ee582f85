// Shorthand for the edits that build the sites. With `to`, a ball becomes a capsule.
import { edit, type MaterialName, type ReadonlyVec3, type World } from '../public.js';

export const fill = (world: World, material: MaterialName, radius: number, center: ReadonlyVec3, to?: ReadonlyVec3) =>
  void edit(world, { tool: 'fill', material, radius, center, to });

export const carve = (world: World, radius: number, center: ReadonlyVec3, to?: ReadonlyVec3) =>
  void edit(world, { tool: 'carve', radius, center, to });

/** A level slab, by the middle of its top. */
export function slab(
  world: World,
  material: MaterialName,
  [x, y, z]: ReadonlyVec3,
  width: number,
  depth: number,
): void {
  edit(world, { tool: 'fill', shape: 'box', material, center: [x, y - depth / 2, z], size: [width, depth, width] });
}

/** Takes away all that is over a height, for some metres around. */
export function cutLevel(world: World, [x, y, z]: ReadonlyVec3, width: number, height: number): void {
  edit(world, { tool: 'carve', shape: 'box', center: [x, y + height / 2, z], size: [width, height, width] });
}
