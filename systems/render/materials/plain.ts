import type { Material } from '@babylonjs/core/Materials/material.js';
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import * as z from 'zod/mini';
import { colour, numberIn } from '../../../src/validation/fields.js';
import { parse } from '../../../src/validation/parse.js';
import { linearColour, type Water } from './water.js';

const vertex = /* glsl */ `
attribute vec3 position;
attribute vec3 normal;
varying vec3 point;
centroid varying vec3 smoothNormal;

void main() {
  point = (world * vec4(position, 1.0)).xyz;
  // The cofactor matrix keeps normals true on a mesh that is stretched along one axis.
  mat3 axes = mat3(world);
  smoothNormal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

const fragment = /* glsl */ `
uniform vec4 plainPaint; // colour, glow
varying vec3 point;
centroid varying vec3 smoothNormal;

void main() {
  gl_FragColor = seenThroughWater(shaded(plainPaint.rgb, 0.5, point, safeNormalize(smoothNormal)) + plainPaint.rgb * plainPaint.a, point);
}`;

/** What glows this much, as a ping's ring or a flame does, reads as light and casts no shadow. */
const LEAST_LUMINOUS = 0.5;

const paintSchema = z.object({ colour, glow: numberIn(0, 100) });

/** Gives one material for each colour and glow that is asked for. */
export function createPlainPaints(water: Water): (colour: string, glow?: number) => Material {
  const paints = new Map<string, Material>();

  function create(name: string, colour: string, glow: number): Material {
    parse('paint', paintSchema, { colour, glow });
    const attributes = ['position', 'normal'];
    const castsShadows = glow < LEAST_LUMINOUS;
    const material = water.createMaterial(name, {
      vertex,
      fragment,
      attributes,
      uniforms: ['plainPaint'],
      castsShadows,
    });
    material.setVector4('plainPaint', new Vector4(...linearColour(colour).asArray(), glow));
    // Babylon's builders and glTF wind their triangles opposite ways.
    material.backFaceCulling = false;
    paints.set(name, material);
    return material;
  }

  return (colour, glow = 0) => {
    const name = `paint ${colour} ${glow}`;
    return paints.get(name) ?? create(name, colour, glow);
  };
}
