import { Material } from '@babylonjs/core/Materials/material.js';
import { Vector4, type Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { MATERIALS, type Material as RockMaterial } from '../../../src/materials/material.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import type { Look } from '../../../src/terrain/look.js';
import { rockColouring } from '../../../src/terrain/rock-colour.js';
import { createGlslArithmetic, operand } from './glsl-arithmetic.js';
import { createOutline, OUTLINE_GLSL } from './outline.js';
import { createPalette } from './palette.js';
import type { Water } from './water.js';

/** The look's `rockColouring` as three runs of statements, each over the names that its shader has by then. */
function colouringGlsl(look: Look) {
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
  vec2 broad = texture2D(patterns, vec2(${u}, ${v})).rg;`;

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

type Colouring = ReturnType<typeof colouringGlsl>;

interface Variant {
  readonly isPainted: boolean;
  readonly fades?: boolean;
  /** It takes its look from a `place` of its own, so that its grain moves with it. */
  readonly moves?: boolean;
}

const varyings = ({ isPainted, moves }: Variant) => /* glsl */ `
varying vec3 point;
${moves ? 'varying vec3 place;' : '#define place point'}
varying float layer;
centroid varying vec3 smoothNormal;
centroid varying vec3 stone;
centroid varying vec4 sand; // colour, cover
centroid varying vec4 growth;
centroid varying vec3 lie; // how level, how hollow, how hot
${isPainted ? 'varying vec4 coat; // colour, glow\nvarying vec2 kind; // whether it is not plain rock, and whether it is loose' : ''}`;

const COAT_GLSL = /* glsl */ `
  coat = texelFetch(palette, ivec2(material, 0), 0);
  coat.rgb *= coat.rgb;
  kind = vec2(min(material, 1.0), texelFetch(palette, ivec2(material, 1), 0).r);`;

// What varies slowly is computed per vertex, which costs a software renderer far less than per pixel.
const vertexSource = (colouring: Colouring, { isPainted, moves }: Variant) => /* glsl */ `
${varyings({ isPainted, moves })}
${moves ? 'uniform vec3 home;' : ''}
${isPainted ? 'attribute float material;\nuniform sampler2D palette;' : ''}
attribute vec3 position;
attribute vec3 normal;
attribute float crease;
uniform vec4 eyeHeight; // above y = 0, within the period of the layers, 1 on a round world
uniform vec4 centre; // from the eye, and how far

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  ${moves ? 'place = position + home;' : ''}
  smoothNormal = normal;
  ${isPainted ? COAT_GLSL : ''}
  vec3 wrapped = place + wrappedEye;
  vec3 outward = place - centre.xyz;
  bool isRound = eyeHeight.z > 0.5;
  float height = eyeHeight.y + (isRound ? length(outward) - centre.w : place.y);
  float level = isRound ? dot(normal, safeNormalize(outward)) : normal.y;
  ${colouring.palette}
  lie = vec3(level, clamp(crease * 3.0, -1.0, 1.0), embers);
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const PAINT_GLSL = /* glsl */ `
  float mottle = mix(0.9 + 0.4 * patches + 0.7 * grain.x + 0.5 * speckle - 0.2 * (grain.y + fine.g) + 0.12 * bedding, 0.9 + 0.25 * (grain.x + speckle), kind.y);
  albedo = mix(albedo, coat.rgb * mottle, kind.x);
  sandy = mix(sandy, kind.y, kind.x);`;

// A shader that can discard loses the early depth test, so only fading chunks use this.
const DISSOLVE_GLSL = /* glsl */ `
  float lag = min(fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))), 0.999);
  if (lag < lags.x || lag >= lags.y) discard;`;

const fragmentSource = (colouring: Colouring, { isPainted, fades, moves }: Variant) => /* glsl */ `
${moves ? 'uniform vec4 turn;' : ''}
${fades ? 'uniform vec2 lags;' : ''}
${OUTLINE_GLSL}
${varyings({ isPainted, moves })}

void main() {
  vec3 normal = safeNormalize(smoothNormal);
  vec3 wrapped = place + wrappedEye;
  vec3 blend = normal * normal;
  blend *= blend;
  blend /= max(blend.x + blend.y + blend.z, TINY);
  // Close-up and lean detail take only the best of the three projections; its seams are lost in the grain.
  vec2 facing = blend.y > max(blend.x, blend.z) ? wrapped.xz : blend.x > blend.z ? wrapped.zy : wrapped.xy;
  // Walls take the pattern squashed, which reads as bedding.
  vec4 onY = (IS_LEAN ? textureLod(patterns, facing / 16.0, safeLog2(length(point) * 0.1)) : texture2D(patterns, wrapped.xz / 16.0)) - 0.5;
  vec4 onX = IS_LEAN ? onY : texture2D(patterns, wrapped.zy / vec2(16.0, 8.0)) - 0.5;
  vec4 onZ = IS_LEAN ? onY : texture2D(patterns, wrapped.xy / vec2(16.0, 8.0)) - 0.5;
  vec2 grain = onX.rg * blend.x + onY.rg * blend.y + onZ.rg * blend.z;
  vec3 slope = vec3(0.0, onX.ab) * blend.x + vec3(onY.b, 0.0, onY.a) * blend.y + vec3(onZ.ba, 0.0) * blend.z;
  // From afar the pattern would read as a grid of its repeats.
  float nearness = 1.0 - 0.8 * smoothstep(50.0, 170.0, length(point));
  grain *= nearness;
  slope *= nearness;
  ${colouring.broad}
  float patches = broad.r - 0.5;
  vec4 fine = IS_LEAN ? vec4(0.0) : textureLod(patterns, facing / 4.0, safeLog2(length(point) * 0.22)) - 0.5;
  fine *= nearness;
  float speckle = fine.r;
  slope += fine.bab * 0.6;

  float level = lie.x;
  float bedding = IS_LEAN ? 0.0 : sinTurns((layer + patches * 0.3 + grain.x * 0.08) * 4.0);
  bedding *= smoothstep(-0.2, 0.25, patches + 0.15 * sinTurns(layer));
  // Beds thinner than a few pixels would shimmer.
  bedding *= fadeOut(0.03, 0.1, fwidth(layer));
  vec3 grainyStone = stone * (0.97 + 0.6 * patches - 0.15 * broad.g + 0.8 * grain.x + 0.5 * speckle - 0.25 * grain.y - 0.2 * fine.g + 0.2 * bedding * (1.0 - level * level));
  vec3 grainyGrowth = growth.rgb * (0.75 + 1.1 * grain.x + speckle);
  vec3 grainySand = sand.rgb * (0.9 + 0.25 * (grain.x + speckle));
  ${colouring.cover}
  ${isPainted ? PAINT_GLSL : ''}
  float ripple = IS_LEAN ? 0.0 : sinTurns(dot(wrapped.xz, vec2(700.0, 400.0) / 1024.0) + (patches * 30.0 + grain.x * 5.0) / TURN);
  vec3 ripples = vec3(0.2, 0.0, 0.12) * ripple / (1.0 + dot(point, point) * 0.002);
  normal = safeNormalize(normal - mix(slope * 1.1, slope * 0.15 + ripples, sandy));
  ${moves ? 'normal += 2.0 * cross(turn.xyz, cross(turn.xyz, normal) + turn.w * normal);' : ''}

  // Ambient occlusion: creases are darker and ridges paler.
  albedo *= 1.0 - lie.y * (lie.y > 0.0 ? 0.7 : 0.3);
  // Heat wells up along the broad web, and shows through the fine cracks that cross it.
  float vein = smoothstep(0.12, 0.85, broad.g + grain.x * 0.6) * fadeOut(-0.14, 0.12, patches);
  float crack = smoothstep(0.0, 0.6, grain.y + 0.75 * vein * vein + speckle * 0.5 - 0.05) * vein;
  vec3 heat = lie.z * (crack * crack * vec3(5.0, 0.1 + 0.75 * crack * smoothstep(-0.3, 0.5, grain.y + speckle), 0.01) + vein * vein * (0.6 + grain.x + speckle) * vec3(0.4, 0.025, 0.003));

  gl_FragColor = seenThroughWater(albedo * lightAt(point, normal) + heat${isPainted ? ' + albedo * (coat.a * 2.4 * mottle * mottle)' : ''}, point);
  // Embers stay red through water that would take the red from daylight.
  gl_FragColor.r += 0.35 * min(heat.r, 1.0) * fadeOut(0.1, 0.6, length(point) * fogScale) * exp(-medium.w * length(point));
  gl_FragColor.rgb = outlined(gl_FragColor.rgb, point);
  ${fades ? DISSOLVE_GLSL : ''}
}`;

/** The materials of all terrain. Only chunks that are not all plain rock pay for the one that shows what they are. */
export function createRock(water: Water, look: Look, materials: readonly RockMaterial[] = MATERIALS) {
  const centre = new Vector4();
  const eyeHeight = new Vector4(0, 0, look.center ? 1 : 0, 0);
  const outline = createOutline();
  const vectors = { centre, eyeHeight, ...outline.uniforms };
  const colouring = colouringGlsl(look);
  const palette = createPalette(water.scene, materials);

  function createMaterial(name: string, variant: Variant) {
    const { isPainted, fades, moves } = variant;
    const material = water.createMaterial(name, {
      vertex: vertexSource(colouring, variant),
      fragment: fragmentSource(colouring, variant),
      attributes: ['position', 'normal', 'crease', ...(isPainted ? ['material'] : [])],
      uniforms: [...Object.keys(vectors), ...(fades ? ['lags'] : []), ...(moves ? ['home', 'turn'] : [])],
      textures: isPainted ? { palette } : {},
    });
    material.sideOrientation = Material.CounterClockWiseSideOrientation;
    for (const [uniform, value] of Object.entries(vectors)) material.setVector4(uniform, value);
    return material;
  }

  const [material, paintedMaterial] = [
    createMaterial('rock', { isPainted: false }),
    createMaterial('painted rock', { isPainted: true }),
  ];
  // Asking starts the compiler. Left until the first dab of paint, that chunk would vanish while it ran.
  paintedMaterial.isReady();

  const dissolving = [
    createMaterial('fading rock', { isPainted: false, fades: true }),
    createMaterial('fading painted rock', { isPainted: true, fades: true }),
  ];
  let areCompiled = false;
  const fading = {
    material: dissolving[0],
    paintedMaterial: dissolving[1],
    /** Readies them for a frame. False until they have compiled, which the first call begins. */
    prepare(): boolean {
      for (const each of dissolving) if (each.wireframe !== material.wireframe) each.wireframe = material.wireframe;
      return (areCompiled ||= dissolving.filter((each) => each.isReady()).length === dissolving.length);
    },
    /** Each pixel has a fixed lag from 0 to 1. A mesh is drawn on those from its first number up to its second. */
    readLagsFrom(lagsOf: (mesh: AbstractMesh) => [number, number]): void {
      for (const each of dissolving)
        each.onBindObservable.add((mesh) => each.getEffect().setFloat2('lags', ...lagsOf(mesh)));
    },
  };

  const moving = {
    material: createMaterial('moving rock', { isPainted: true, fades: true, moves: true }),
    /** Call it as a mesh is drawn. It looks as it would unturned at `home`, from the eye, less a share of its pixels. */
    bind(home: ReadonlyVec3, { x, y, z, w }: Quaternion, dissolved: number): void {
      const effect = moving.material.getEffect();
      effect
        .setFloat3('home', ...home)
        .setFloat4('turn', x, y, z, w)
        .setFloat2('lags', dissolved, 1);
    },
  };

  /** Keeps the layers in place as the eye moves, while the shader sees only small numbers. */
  function setEye(eye: ReadonlyVec3): void {
    eyeHeight.x = eye[1];
    if (look.center) {
      const [x, y, z] = look.center.map((value, axis) => value - eye[axis]);
      centre.set(x, y, z, Math.hypot(x, y, z));
    }
    eyeHeight.y = (look.center ? centre.w : eye[1]) % look.rockPeriod;
  }

  /** What is drawn with these materials, and casts shadows. Whoever makes a mesh adds it and removes it. */
  const meshes = new Set<Mesh>();

  return { material, paintedMaterial, fading, moving, outline, meshes, setEye };
}

export type Rock = ReturnType<typeof createRock>;
