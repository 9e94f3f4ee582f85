import { Material } from '@babylonjs/core/Materials/material.js';
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { ReadonlyVec3 } from '../../../src/math/vector.js';
import { MAX_DEPTHS, MAX_ROCK_COLOURS, type Look } from '../../../src/terrain/look.js';
import { createOutline, OUTLINE_GLSL } from './outline.js';
import { linearColour, type Water } from './water.js';

const VECTORS_PER_DEPTH = 5;

function packDepths({ depths }: Look): number[] {
  const packed = depths.flatMap(({ below, over, embers, rock, sand, sandCover, growth, growthCover }) => [
    ...[below, 1 / over, embers, 0],
    ...rock.flatMap((hex) => [...linearColour(hex).asArray(), 0]),
    ...[...linearColour(sand).asArray(), sandCover],
    ...[...linearColour(growth).asArray(), growthCover],
  ]);
  return Array.from({ length: 4 * VECTORS_PER_DEPTH * MAX_DEPTHS }, (_, at) => packed[at] ?? 0);
}

// Written out for each set, since a loop over uniforms would double a software renderer's time for each vertex.
const depthGlsl = (at: number) => /* glsl */ `
  share = smoothstep(0.0, 1.0, (depths[${at}].x + sunk) * depths[${at}].y);
  embers = mix(embers, depths[${at}].z, share);
  stone = mix(stone, mix(depths[${at + 1}].rgb, depths[${at + 2}].rgb, bed), share);
  sand = mix(sand, depths[${at + 3}], share);
  growth = mix(growth, depths[${at + 4}], share);`;

// Whatever varies slowly is worked out per vertex, which a software renderer runs far less often.
const vertexSource = (isPainted: boolean, depths: number) => /* glsl */ `
${isPainted ? 'attribute vec4 paint;\nvarying vec4 coat;' : ''}
attribute vec3 position;
attribute vec3 normal;
attribute float crease;
uniform vec4 topSand; // colour, cover
uniform vec4 topGrowth;
uniform vec4 depths[${VECTORS_PER_DEPTH * MAX_DEPTHS}];
uniform vec4 eyeHeight;
varying vec4 sand;
varying vec4 growth;
uniform vec3 rockColours[${MAX_ROCK_COLOURS}];
uniform vec4 strata; // layers at the eye, layers a metre, number of colours, 1 on a round world
uniform vec4 centre;
varying vec3 point;
varying vec3 smoothNormal;
varying vec3 stone;
varying vec4 lie; // layer, how level, how hollow, how hot

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  smoothNormal = normal;
  ${isPainted ? 'coat = paint;' : ''}
  vec3 outward = point - centre.xyz;
  vec3 up = strata.w > 0.5 ? normalize(outward) : vec3(0.0, 1.0, 0.0);
  float height = strata.w > 0.5 ? length(outward) - centre.w : point.y;
  float level = dot(normal, up);
  vec2 sway = sin((point.xz + wrappedEye.xz) * (TURN / 128.0));
  float layer = strata.x + (height + level * 1.5 + sway.x + sway.y) * strata.y;
  int below = int(mod(floor(layer) + 0.5, strata.z));
  int above = int(mod(floor(layer) + 1.5, strata.z));
  stone = mix(rockColours[below], rockColours[above], smoothstep(0.0, 1.0, fract(layer)));
  sand = topSand;
  growth = topGrowth;
  float embers = 0.0;
  float bed = 0.5 + 0.5 * sin(layer * TURN * 2.0 / strata.z);
  float sunk = -eyeHeight.x - point.y + sway.x * sway.y * 3.0;
  float share;
  ${Array.from({ length: depths }, (_, set) => depthGlsl(VECTORS_PER_DEPTH * set)).join('')}
  lie = vec4(layer, level, clamp(crease * 3.0, -1.0, 1.0), embers);
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

// Dividing by the cover keeps a colour pure to its edge, and the grain hides the lattice that the edge follows.
const PAINT_GLSL = /* glsl */ `
  float coated = smoothstep(0.25, 0.6, coat.a + clamp(grain.x * 0.5 + speckle * 0.5, -0.24, 0.24));
  vec3 pigment = coat.rgb / max(coat.a, 0.01) * (0.85 + 0.5 * grain.x + 0.4 * speckle - 0.2 * fine.g);
  albedo = mix(albedo, pigment, coated);
  sandy = mix(sandy, 0.3, coated);`;

// A shader that can discard loses the early depth test, so only fading chunks use this.
const DISSOLVE_GLSL = /* glsl */ `
  float lag = min(fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))), 0.999);
  if (lag < lags.x || lag >= lags.y) discard;`;

const fragmentSource = (isPainted: boolean, fades: boolean) => /* glsl */ `
${fades ? 'uniform vec2 lags;' : ''}
${OUTLINE_GLSL}
${isPainted ? 'varying vec4 coat;' : ''}
varying vec4 sand;
varying vec4 growth;
varying vec3 point;
varying vec3 smoothNormal;
varying vec3 stone;
varying vec4 lie;

void main() {
  vec3 normal = normalize(smoothNormal);
  vec3 wrapped = point + wrappedEye;
  vec3 blend = normal * normal;
  blend *= blend;
  blend /= blend.x + blend.y + blend.z;
  // Close-up and lean detail take only the best of the three projections; its seams are lost in the grain.
  vec2 facing = blend.y > max(blend.x, blend.z) ? wrapped.xz : blend.x > blend.z ? wrapped.zy : wrapped.xy;
  // Walls take the pattern squashed, which reads as bedding.
  vec4 onY = (IS_LEAN ? textureLod(patterns, facing / 16.0, log2(length(point) * 0.1)) : texture2D(patterns, wrapped.xz / 16.0)) - 0.5;
  vec4 onX = IS_LEAN ? onY : texture2D(patterns, wrapped.zy / vec2(16.0, 8.0)) - 0.5;
  vec4 onZ = IS_LEAN ? onY : texture2D(patterns, wrapped.xy / vec2(16.0, 8.0)) - 0.5;
  vec2 grain = onX.rg * blend.x + onY.rg * blend.y + onZ.rg * blend.z;
  vec3 slope = vec3(0.0, onX.ab) * blend.x + vec3(onY.b, 0.0, onY.a) * blend.y + vec3(onZ.ba, 0.0) * blend.z;
  // From afar the pattern would read as a grid of its repeats.
  float nearness = 1.0 - 0.8 * smoothstep(50.0, 170.0, length(point));
  grain *= nearness;
  slope *= nearness;
  vec2 broad = texture2D(patterns, (wrapped.xz + wrapped.y * 0.5) / 128.0).rg;
  float patches = broad.r - 0.5;
  vec4 fine = IS_LEAN ? vec4(0.0) : textureLod(patterns, facing / 4.0, log2(length(point) * 0.22)) - 0.5;
  fine *= nearness;
  float speckle = fine.r;
  slope += fine.bab * 0.6;

  float level = lie.y;
  float bedding = IS_LEAN ? 0.0 : sin((lie.x + patches * 0.3 + grain.x * 0.08) * TURN * 4.0);
  bedding *= smoothstep(-0.2, 0.25, patches + 0.15 * sin(lie.x * TURN));
  // Beds thinner than a few pixels would shimmer.
  bedding *= fadeOut(0.03, 0.1, fwidth(lie.x));
  vec3 albedo = stone * (0.97 + 0.6 * patches - 0.15 * broad.g + 0.8 * grain.x + 0.5 * speckle - 0.25 * grain.y - 0.2 * fine.g + 0.2 * bedding * (1.0 - level * level));

  float grown = smoothstep(0.0, 0.1, patches + grain.x * 0.5 + speckle * 0.3 + level * 0.3 + growth.a * 0.9 - 0.66);
  albedo = mix(albedo, growth.rgb * (0.75 + 1.1 * grain.x + speckle), grown * min(growth.a * 8.0, 0.9));

  float sandy = smoothstep(0.0, 0.05, level + (grain.x + speckle) * 0.12 - patches * 0.2 + sand.a * 0.3 - 1.06);
  sandy *= min(sand.a * 8.0, 1.0);
  albedo = mix(albedo, sand.rgb * (0.9 + 0.25 * (grain.x + speckle)), sandy);
  ${isPainted ? PAINT_GLSL : ''}
  float ripple = IS_LEAN ? 0.0 : sin(dot(wrapped.xz, vec2(700.0, 400.0)) * (TURN / 1024.0) + patches * 30.0 + grain.x * 5.0);
  vec3 ripples = vec3(0.2, 0.0, 0.12) * ripple / (1.0 + dot(point, point) * 0.002);
  normal = normalize(normal - mix(slope * 1.1, slope * 0.15 + ripples, sandy));

  // Less light finds its way into a crease, and ridges are worn pale.
  albedo *= 1.0 - lie.z * (lie.z > 0.0 ? 0.7 : 0.3);
  // Heat wells up along the broad web, and shows through the fine cracks that cross it.
  float vein = smoothstep(0.12, 0.85, broad.g + grain.x * 0.6) * fadeOut(-0.14, 0.12, patches);
  float crack = smoothstep(0.0, 0.6, grain.y + 0.75 * vein * vein + speckle * 0.5 - 0.05) * vein;
  vec3 heat = lie.w * (crack * crack * vec3(5.0, 0.1 + 0.75 * crack * smoothstep(-0.3, 0.5, grain.y + speckle), 0.01) + vein * vein * (0.6 + grain.x + speckle) * vec3(0.4, 0.025, 0.003));

  gl_FragColor = seenThroughWater(albedo * lightAt(point, normal) + heat, point);
  // Embers stay red through water that would take the red from daylight.
  gl_FragColor.r += 0.35 * min(heat.r, 1.0) * fadeOut(0.1, 0.6, length(point) * fogScale) * exp(-medium.w * length(point));
  gl_FragColor.rgb = outlined(gl_FragColor.rgb, point);
  ${fades ? DISSOLVE_GLSL : ''}
}`;

/** The materials of all terrain. Only chunks that have paint on them pay for the one that shows it. */
export function createRock(water: Water, look: Look) {
  const layersPerMetre = look.rock.length / look.rockPeriod;
  const strata = new Vector4(0, layersPerMetre, look.rock.length, look.center ? 1 : 0);
  const centre = new Vector4();
  const eyeHeight = new Vector4();
  const outline = createOutline();
  const vectors = {
    strata,
    centre,
    eyeHeight,
    topSand: Vector4.FromVector3(linearColour(look.sand), look.sandCover),
    topGrowth: Vector4.FromVector3(linearColour(look.growth), look.growthCover),
    ...outline.uniforms,
  };
  const colours = look.rock.flatMap((hex) => linearColour(hex).asArray());

  function createMaterial(name: string, isPainted: boolean, fades = false) {
    const material = water.createMaterial(name, {
      vertex: vertexSource(isPainted, look.depths.length),
      fragment: fragmentSource(isPainted, fades),
      attributes: ['position', 'normal', 'crease', ...(isPainted ? ['paint'] : [])],
      uniforms: ['rockColours', 'depths', ...Object.keys(vectors), ...(fades ? ['lags'] : [])],
    });
    material.sideOrientation = Material.CounterClockWiseSideOrientation;
    for (const [uniform, value] of Object.entries(vectors)) material.setVector4(uniform, value);
    return material.setArray3('rockColours', colours).setArray4('depths', packDepths(look));
  }

  const [material, paintedMaterial] = [createMaterial('rock', false), createMaterial('painted rock', true)];
  // Asking starts the compiler. Left until the first dab of paint, that chunk would vanish while it ran.
  paintedMaterial.isReady();
  // It also keeps the program alive while every chunk that used it is fading.
  material.isReady();

  const dissolving = [createMaterial('fading rock', false, true), createMaterial('fading painted rock', true, true)];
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

  /** Keeps the layers in place as the eye moves, while the shader sees only small numbers. */
  function seeFrom(eye: ReadonlyVec3): void {
    eyeHeight.x = eye[1];
    if (look.center) {
      const [x, y, z] = look.center.map((value, axis) => value - eye[axis]);
      centre.set(x, y, z, Math.hypot(x, y, z));
    }
    strata.x = ((look.center ? centre.w : eye[1]) % look.rockPeriod) * layersPerMetre;
  }

  return { material, paintedMaterial, fading, outline, seeFrom };
}

export type Rock = ReturnType<typeof createRock>;
