import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { CASES } from '../../../src/tiles/dual-grid.js';
import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL } from '../../../src/tiles/grid.js';

/** A cell is one texel of this many 16-bit slots, drawn first to last. */
export const SLOTS = 4;
const FLIP_BITS = 3;
/** How many textures a slot can tell apart. */
export const MAX_TEXTURES = (1 << (16 - FLIP_BITS)) - 1;

/** 0 is an empty slot. */
export const packSlot = (texture: number, flips: number): number =>
  ((texture + 1) << FLIP_BITS) | (flips & ((1 << FLIP_BITS) - 1));

const vertexSource = /* glsl */ `
precision highp float;
attribute vec3 position;
attribute vec2 uv;
uniform mat4 worldViewProjection;
varying vec2 place; // in cells, from the top-left

void main() {
  place = uv;
  gl_Position = worldViewProjection * vec4(position, 1.0);
}`;

const fragmentSource = /* glsl */ `
precision highp float;
precision highp int;
uniform highp usampler2D cells;
uniform sampler2D sheet;
uniform float tilePixels;
uniform float shadow;
varying vec2 place;

const float SHADOW_REACH = 0.19; // cells

// Premultiplied. Texels are fetched by whole index within one tile, so a neighbour on the sheet cannot bleed in.
vec4 colourAt(vec2 at, out int topMaterial) {
  int size = int(tilePixels);
  int columns = textureSize(sheet, 0).x / size;
  ivec2 cell = clamp(ivec2(floor(at)), ivec2(0), textureSize(cells, 0) - 1);
  ivec2 within = clamp(ivec2((at - vec2(cell)) * tilePixels), 0, size - 1);
  ivec4 slots = ivec4(texelFetch(cells, cell, 0));
  vec4 colour = vec4(0.0);
  topMaterial = 0;
  for (int i = 0; i < ${SLOTS} && slots[i] != 0; i++) {
    int slot = slots[i];
    int tile = (slot >> ${FLIP_BITS}) - 1;
    // From the screen back to the texture, so the diagonal comes last.
    ivec2 pixel = within;
    if ((slot & ${FLIP_HORIZONTAL}) != 0) pixel.x = size - 1 - pixel.x;
    if ((slot & ${FLIP_VERTICAL}) != 0) pixel.y = size - 1 - pixel.y;
    if ((slot & ${FLIP_DIAGONAL}) != 0) pixel = pixel.yx;
    vec4 texel = texelFetch(sheet, ivec2(tile % columns, tile / columns) * size + pixel, 0);
    colour = mix(colour, vec4(texel.rgb, 1.0), texel.a);
    if (texel.a > 0.5) topMaterial = tile / ${CASES};
  }
  return colour;
}

void main() {
  // Four samples to a screen pixel soften outlines and calm the shimmer of small tiles.
  vec2 across = dFdx(place) / 8.0;
  vec2 down = dFdy(place) / 8.0;
  int material;
  vec4 colour = colourAt(place + across + 3.0 * down, material) + colourAt(place - across - 3.0 * down, material);
  colour += colourAt(place + 3.0 * across - down, material) + colourAt(place - 3.0 * across + down, material);
  colour /= 4.0;
  if (shadow > 0.0) {
    int caster;
    colourAt(place - SHADOW_REACH, caster);
    ivec2 dots = ivec2(place * tilePixels);
    // Dots smaller than the screen's pixels would beat against them, so they fade to their average.
    float stipple = mix(float((dots.x + dots.y) & 1), 0.5, smoothstep(0.5, 1.0, 8.0 * length(across) * tilePixels));
    if (caster > material) colour = mix(colour, vec4(0.0, 0.0, 0.0, 1.0), shadow * stipple);
  }
  if (colour.a == 0.0) discard;
  gl_FragColor = vec4(colour.rgb / colour.a, colour.a);
}`;

export function createTileMaterial(scene: Scene): ShaderMaterial {
  const material = new ShaderMaterial(
    'tiles',
    scene,
    { vertexSource, fragmentSource },
    {
      attributes: ['position', 'uv'],
      uniforms: ['worldViewProjection', 'tilePixels', 'shadow'],
      samplers: ['cells', 'sheet'],
      needAlphaBlending: true,
    },
  );
  material.backFaceCulling = false;
  return material;
}
