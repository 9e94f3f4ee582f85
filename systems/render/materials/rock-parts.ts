// The GLSL that the rock's full and lean shaders share.
import type { Look } from '../../../src/terrain/look.js';
import { rockColouring } from '../../../src/terrain/rock-colour.js';
import { createGlslArithmetic, operand } from './glsl-arithmetic.js';

/** The look's `rockColouring` as three runs of statements, each over the names that its shader has by then. */
export function colouringGlsl(look: Look) {
  const { arithmetic, takeStatements } = createGlslArithmetic();
  const { paletteAt, patchPlace, covered } = rockColouring(arithmetic, look);

  const slow = paletteAt({
    x: 'wrapped.x',
    y: 'eyeHeight.x + place.y',
    z: 'wrapped.z',
    height: 'height',
    level: 'level',
  });
  const palette = /* glsl */ `${takeStatements()}
  layer = ${slow.layer};
  stone = ${slow.stone};
  sand = vec4(${slow.sand}, ${operand(slow.sandCover)});
  growth = vec4(${slow.growth}, ${operand(slow.growthCover)});
  float embers = ${operand(slow.embers)};`;

  const [u, v] = patchPlace({ x: 'wrapped.x', y: 'wrapped.y', z: 'wrapped.z' });
  const broad = /* glsl */ `${takeStatements()}
  vec2 broad = readPatches(vec2(${u}, ${v}));`;

  const { colour, sandy } = covered(
    { stone: 'grainyStone', sand: 'grainySand', growth: 'grainyGrowth', sandCover: 'sand.a', growthCover: 'growth.a' },
    'level',
    'patches',
    { growth: 'grain.x * 0.5 + speckle * 0.3', sand: '(grain.x + speckle) * 0.12' },
  );
  const cover = /* glsl */ `${takeStatements()}
  vec3 albedo = ${colour};
  float sandy = ${sandy};`;
  return { palette, broad, cover };
}

export type Colouring = ReturnType<typeof colouringGlsl>;

export interface Variant {
  /** Its vertices name their materials. */
  readonly isPainted: boolean;
  /** Some material of the world has textures. */
  readonly isTextured: boolean;
  readonly fades?: boolean;
  /** It takes its look from a `place` of its own, so that its grain moves with it. */
  readonly moves?: boolean;
}

export const placeVaryings = ({ moves }: Variant) => /* glsl */ `
varying vec3 point;
${moves ? 'varying vec3 place;' : '#define place point'}`;

/** `turned` takes a direction from the rock's own space to the world's. */
export const turnGlsl = ({ moves }: Variant) =>
  moves
    ? 'uniform vec4 turn;\nvec3 turned(vec3 vector) { return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector); }'
    : '#define turned(vector) vector';

export const vertexInputs = ({ isPainted, moves }: Variant) => /* glsl */ `
${moves ? 'uniform vec3 home;' : ''}
${isPainted ? 'attribute float material;' : 'const float material = 0.0;'}
uniform sampler2D palette;
attribute vec3 position;
attribute vec3 normal;
attribute float crease;
uniform vec4 eyeHeight; // above y = 0, within the period of the layers, 1 on a round world
uniform vec4 centre; // from the eye, and how far`;

/**
 * Places a vertex, and sets all that varies slowly: `layer`, `stone`, `sand` and `growth` with their covers; `lie`, how
 * level, hollow and hot it is; `coat`, its material's colour and glow; and `kind`, whether that is not plain rock,
 * whether it is loose, its layer in the textures or -1, and their repeats in a metre.
 */
export const vertexStatements = (colouring: Colouring, { isPainted, isTextured, moves }: Variant) => /* glsl */ `
  point = (world * vec4(position, 1.0)).xyz;
  gl_Position = viewProjection * vec4(point, 1.0);
  ${moves ? 'place = position + home;' : ''}
  coat = ${isPainted || isTextured ? 'texelFetch(palette, ivec2(material, 0), 0)' : 'vec4(0.0)'};
  vec3 traits = ${isTextured ? 'floor(255.0 * texelFetch(palette, ivec2(material, 1), 0).rgb + 0.5)' : 'vec3(0.0)'};
  kind = vec4(min(material, 1.0), step(0.5, coat.a), traits.r - 1.0, (256.0 * traits.g + traits.b) / 1024.0);
  coat = vec4(coat.rgb * coat.rgb, max(255.0 * coat.a - 128.0 * kind.y - 0.01, 0.0) / 127.0);
  vec3 wrapped = place + wrappedEye;
  vec3 outward = place - centre.xyz;
  bool isRound = eyeHeight.z > 0.5;
  float height = eyeHeight.y + (isRound ? length(outward) - centre.w : place.y);
  float level = isRound ? dot(normal, safeNormalize(outward)) : normal.y;
  ${colouring.palette}
  lie = vec3(level, clamp(crease * 3.0, -1.0, 1.0), embers);`;

/** Creases are darker and ridges paler. */
export const CREASE_SHADE = '(1.0 - lie.y * (lie.y > 0.0 ? 0.7 : 0.3))';

// A shader that can discard loses the early depth test, so only fading chunks use this.
export const DISSOLVE_GLSL = /* glsl */ `
  float lag = min(pixelNoise(gl_FragCoord.xy), 0.999);
  if (lag < lags.x || lag >= lags.y) discard;`;
