// The textures of a world's materials, a layer for each that has any, in the order of their table.
import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture2DArray } from '@babylonjs/core/Materials/Textures/rawTexture2DArray.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Material } from '../../../src/materials/material.js';
import { anisotropyFor, isSoftwareEngine } from '../renderer.js';

/** Every image is scaled to this many texels a side. */
const SIDE = 512;
const LAYER_BYTES = 4 * SIDE * SIDE;
/** Of 255. It is about that of plain rock. */
const DEFAULT_ROUGHNESS = 150;

/** `coatColours` holds screen colour and roughness. Images stand upright on walls, and north is up on floors. */
export const ROCK_TEXTURES_GLSL = /* glsl */ `
uniform highp sampler2DArray coatColours;
uniform highp sampler2DArray coatNormals;

/** Where a point lies on the image of the plane across each axis, in repeats. */
vec2 acrossX(vec3 at, vec3 normal) { return vec2(normal.x > 0.0 ? -at.z : at.z, -at.y); }
vec2 acrossY(vec3 at, vec3 normal) { return vec2(normal.y > 0.0 ? at.x : -at.x, at.z); }
vec2 acrossZ(vec3 at, vec3 normal) { return vec2(normal.z > 0.0 ? at.x : -at.x, -at.y); }`;

async function readImage(material: string, field: string, address: string): Promise<Uint8ClampedArray> {
  const fault = (what: string, cause?: unknown) =>
    new Error(`material "${material}": textures.${field} is "${address.slice(0, 200)}", ${what}`, { cause });
  const response = await fetch(address).catch((cause) => Promise.reject(fault('which could not be fetched', cause)));
  if (!response.ok) throw fault(`for which the server answered ${response.status}`);
  const size = { resizeWidth: SIDE, resizeHeight: SIDE, resizeQuality: 'high' } as const;
  const image = await createImageBitmap(await response.blob(), { ...size, colorSpaceConversion: 'none' }).catch(
    (cause) => Promise.reject(fault('which is missing or is no image; expected a PNG, JPEG or WebP', cause)),
  );
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true })!;
  pen.drawImage(image, 0, 0, SIDE, SIDE);
  image.close();
  return pen.getImageData(0, 0, SIDE, SIDE).data;
}

async function paintLayer({ name, colour, textures }: Material, colours: Uint8Array, normals: Uint8Array) {
  const fields = ['colour', 'normal', 'roughness'] as const;
  const [albedo, normal, roughness] = await Promise.all(
    fields.map(async (field) =>
      textures![field] === undefined ? undefined : readImage(name, field, textures![field]),
    ),
  );
  const plain = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  for (let at = 0; at < LAYER_BYTES; at += 4) {
    for (let channel = 0; channel < 3; channel++) {
      colours[at + channel] = albedo ? albedo[at + channel] : plain[channel];
      normals[at + channel] = normal ? normal[at + channel] : channel < 2 ? 128 : 255;
    }
    colours[at + 3] = roughness ? roughness[at + 1] : DEFAULT_ROUGHNESS;
    // Without a normal map it keeps the rock's own relief.
    normals[at + 3] = normal ? 255 : 0;
  }
}

/** Undefined if no material has textures, and then no shader pays for them. */
export function createRockTextures(scene: Scene, materials: readonly Material[]) {
  const textured = materials.filter(({ textures }) => textures);
  if (textured.length === 0) return undefined;
  const bytes = [0, 1].map(() => new Uint8Array(textured.length * LAYER_BYTES).fill(128));
  const isSoftware = isSoftwareEngine(scene.getEngine());
  const sampling = isSoftware ? Constants.TEXTURE_LINEAR_LINEAR_MIPNEAREST : Constants.TEXTURE_TRILINEAR_SAMPLINGMODE;
  const [coatColours, coatNormals] = bytes.map((data) => {
    const texture = RawTexture2DArray.CreateRGBATexture(
      data,
      SIDE,
      SIDE,
      textured.length,
      scene,
      true,
      false,
      sampling,
    );
    return Object.assign(texture, { anisotropicFilteringLevel: anisotropyFor(scene.getEngine()) });
  });

  async function load(): Promise<void> {
    const layerOf = (data: Uint8Array, layer: number) => data.subarray(layer * LAYER_BYTES, (layer + 1) * LAYER_BYTES);
    await Promise.all(textured.map((material, n) => paintLayer(material, layerOf(bytes[0], n), layerOf(bytes[1], n))));
    [coatColours, coatNormals].forEach((texture, n) => texture.getInternalTexture() && texture.update(bytes[n]));
  }
  return { textures: { coatColours, coatNormals }, loaded: load() };
}
