// The colour of natural rock, written once over a few operations. The shader runs them as GLSL, and export on numbers.
import type { Vec3 } from '../math/vector.js';
import { linearChannels, type Look } from './look.js';

/** Operations on scalars `S` and colours `C`. Those that GLSL has mean what they do there. */
export interface Arithmetic<S, C> {
  add: (a: S | number, b: S | number) => S;
  multiply: (a: S | number, b: S | number) => S;
  min: (a: S, b: number) => S;
  fract: (value: S) => S;
  /** The sine of an angle in whole turns. */
  sinTurns: (turns: S) => S;
  smoothstep: (low: number, high: number, value: S) => S;
  mix: (from: S | number, to: number, share: S) => S;
  colour: (channels: Vec3) => C;
  mixColours: (from: C, to: C, share: S) => C;
}

/** A point of the surface, in metres. */
export interface RockPlace<S> {
  /** These two may be off by any multiple of `PATCH_PERIOD`. */
  x: S;
  z: S;
  y: S;
  /** `y`, or the distance from the look's `center`. It may be off by any multiple of `rockPeriod`. */
  height: S;
  /** The cosine of the slope: 1 on a floor, -1 on a ceiling. */
  level: S;
}

/** The rock at a place and what may lie on it, in linear colours. */
export interface Palette<S, C> {
  stone: C;
  sand: C;
  growth: C;
  sandCover: S | number;
  growthCover: S | number;
}

/** Metres in which patches of sand and growth repeat. */
const PATCH_PERIOD = 128;

export function rockColouring<S, C>(arithmetic: Arithmetic<S, C>, look: Look) {
  const { add, multiply, min, fract, sinTurns, smoothstep, mix, mixColours } = arithmetic;
  const colourOf = (hex: string) => arithmetic.colour(linearChannels(hex));
  const [top, ...depths] = [look, ...look.depths].map(({ rock, sand, growth }) => ({
    rock: rock.map(colourOf),
    sand: colourOf(sand ?? look.sand),
    growth: colourOf(growth),
  }));
  const strata = top.rock;

  /** All that varies slowly. `layer` gains 1 with each of the look's colours, and `embers` is from 0 to 1. */
  function paletteAt({ x, y, z, height, level }: RockPlace<S>): Palette<S, C> & { layer: S; embers: S | number } {
    // Layers, and the borders between depths, wander by a few metres.
    const swayX = sinTurns(multiply(x, 1 / PATCH_PERIOD));
    const swayZ = sinTurns(multiply(z, 1 / PATCH_PERIOD));
    const periods = multiply(add(add(height, multiply(level, 1.5)), add(swayX, swayZ)), 1 / look.rockPeriod);
    const sunk = add(multiply(y, -1), multiply(multiply(swayX, swayZ), 3));

    const inPeriod = multiply(fract(periods), strata.length);
    let stone = strata[0];
    for (let n = 1; n <= strata.length; n++)
      stone = mixColours(stone, strata[n % strata.length], smoothstep(n - 1, n, inPeriod));

    const bed = add(0.5, multiply(0.5, sinTurns(multiply(periods, 2))));
    let { sand, growth } = top;
    let sandCover: S | number = look.sandCover;
    let growthCover: S | number = look.growthCover;
    let embers: S | number = 0;
    for (let n = 0; n < depths.length; n++) {
      const depth = look.depths[n];
      const colours = depths[n];
      const share = smoothstep(0, depth.over, add(sunk, depth.below));
      stone = mixColours(stone, mixColours(colours.rock[0], colours.rock[1], bed), share);
      sand = mixColours(sand, colours.sand, share);
      growth = mixColours(growth, colours.growth, share);
      sandCover = mix(sandCover, depth.sand ? depth.sandCover : 0, share);
      growthCover = mix(growthCover, depth.growthCover, share);
      embers = mix(embers, depth.embers, share);
    }
    return { stone, sand, growth, sandCover, growthCover, embers, layer: multiply(periods, strata.length) };
  }

  /** Where `cloudAt` gives the noise that makes patches. */
  function patchPlace({ x, y, z }: Pick<RockPlace<S>, 'x' | 'y' | 'z'>): [u: S, v: S] {
    const lean = multiply(y, 0.5);
    return [multiply(add(x, lean), 1 / PATCH_PERIOD), multiply(add(z, lean), 1 / PATCH_PERIOD)];
  }

  /**
   * Stone with growth over it and sand over both, and the share that is sand.
   * `patches` is that noise, and `grain` finer noise about 0 which frays the two edges.
   */
  function covered(palette: Palette<S, C>, level: S, patches: S, grain: Record<'growth' | 'sand', S | number>) {
    const { stone, sand, growth, sandCover, growthCover } = palette;
    const fertility = add(add(patches, grain.growth), add(multiply(level, 0.3), multiply(growthCover, 0.9)));
    const grown = multiply(smoothstep(0.66, 0.76, fertility), min(multiply(growthCover, 8), 0.9));
    const settling = add(add(multiply(patches, -0.2), grain.sand), add(level, multiply(sandCover, 0.3)));
    const sandy = multiply(smoothstep(1.06, 1.11, settling), min(multiply(sandCover, 8), 1));
    return { colour: mixColours(mixColours(stone, growth, grown), sand, sandy), sandy };
  }

  return { paletteAt, patchPlace, covered };
}
