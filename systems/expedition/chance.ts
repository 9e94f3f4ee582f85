import { cos, random, sin, type Vec3, type World } from '../public.js';

export const between = (world: World, low: number, high: number): number => low + (high - low) * random(world);

/** A number of that size, with either sign. */
export const eitherWay = (world: World, low: number, high: number): number =>
  between(world, low, high) * (random(world) < 0.5 ? -1 : 1);

export const oneOf = <Item>(world: World, items: readonly Item[]): Item =>
  items[Math.floor(items.length * random(world))];

/** A level unit vector. Yaw 0 is north. */
export const levelHeading = (yaw: number): Vec3 => [sin(yaw), 0, -cos(yaw)];

export const anyYaw = (world: World): number => between(world, -Math.PI, Math.PI);
