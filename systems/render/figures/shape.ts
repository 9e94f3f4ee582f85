import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { refuse } from '../../../src/validation/parse.js';
import { MAX_JOINTS } from './materials.js';

/** Light in the water: a halo, or with `to` a streak. */
export interface Glow {
  readonly at: ReadonlyVec3;
  readonly to?: ReadonlyVec3;
  /** Metres. */
  readonly radius: number;
  /** `#RRGGBB`. */
  readonly colour: string;
  /** 1 by default. */
  readonly strength?: number;
  /** What moves `at`, and what moves `to`: by default the same. */
  readonly joint?: number;
  readonly toJoint?: number;
  /** From 0 to 1: where in each turn of the figure's `pulse` it is brightest. Without it, it is steady. */
  readonly phase?: number;
}

/** In metres from the figure's node, with its nose along -z. It is drawn from both sides. */
export interface FigureShape {
  readonly name: string;
  readonly positions?: readonly number[];
  readonly indices?: readonly number[];
  /** Four numbers a vertex: a screen colour's red, green and blue from 0 to 1, and its glow. */
  readonly paints?: readonly number[];
  /** One number a vertex: the joint that moves it. 2.25 is a quarter of the way from joint 2 to joint 3. */
  readonly joints?: readonly number[];
  /** Where each joint turns. By default there is one, at the node. */
  readonly pivots?: readonly ReadonlyVec3[];
  /** From 0, a mirror, to 1. */
  readonly roughness?: number;
  /** Metres in which the mottling of its surface repeats. */
  readonly grain?: number;
  readonly glows?: readonly Glow[];
  /** Metres at which its glows have faded away. By default that is where the fog hides all else. */
  readonly glowReach?: number;
  readonly glowsThroughRock?: boolean;
}

export function checkShape({ positions = [], indices = [], paints = [], joints, pivots, glows = [] }: FigureShape) {
  const expect = (isMet: boolean, field: string, found: unknown, expected: string) =>
    isMet || refuse('createFigure', field, found, expected);
  const [vertices, lastJoint] = [positions.length / 3, (pivots?.length ?? 1) - 1];
  expect(Number.isInteger(vertices), 'positions.length', positions.length, 'three numbers a vertex');
  expect(indices.length % 3 === 0, 'indices.length', indices.length, 'three numbers a triangle');
  expect(paints.length === 4 * vertices, 'paints.length', paints.length, `${4 * vertices}, four numbers a vertex`);
  expect(!joints || joints.length === vertices, 'joints.length', joints?.length, `${vertices}, one number a vertex`);
  expect(lastJoint >= 0 && lastJoint < MAX_JOINTS, 'pivots.length', lastJoint + 1, `1 to ${MAX_JOINTS}`);
  const within = (field: string, numbers: readonly number[], last: number) => {
    const stray = numbers.find((number) => !(number >= 0 && number <= last));
    expect(stray === undefined, field, stray, `a number from 0 to ${last}`);
  };
  within('an index', indices, vertices - 1);
  within('a joint', joints ?? [], lastJoint);
  for (const { colour, joint = 0, toJoint = 0 } of glows) {
    expect(/^#[\da-f]{6}$/i.test(colour), "a glow's colour", colour, 'a colour such as "#2970C0"');
    within("a glow's joint", [joint, toJoint], lastJoint);
  }
}
