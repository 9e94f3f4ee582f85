import * as z from 'zod/mini';
import { colour, flag, numberIn, positiveUpTo, withDefault } from '../validation/fields.js';

const nameError = { error: "a material's name, of 1 to 60 characters" };
export const materialName = z.string(nameError).check(z.minLength(1, nameError), z.maxLength(60, nameError));

const imageError = { error: 'the address of an image, such as "granite.jpg"' };
const image = z.optional(z.string(imageError).check(z.minLength(1, imageError)));

const texturesSchema = z.strictObject({
  /** It takes the place of the material's colour on the terrain. */
  colour: image,
  /** In tangent space, with green up, as in glTF. */
  normal: image,
  /** Read from green, as in glTF, so a grey image will do. */
  roughness: image,
  /** Metres that one repeat covers. */
  size: withDefault(numberIn(0.05, 64), 4),
});

export const materialSchema = z.strictObject({
  name: materialName,
  colour: withDefault(colour, '#8A8F98'),
  /** How brightly it shines in its own colour. */
  glow: withDefault(numberIn(0, 1), 0),
  /** How many times longer than plain rock it takes to drill. */
  hardness: withDefault(positiveUpTo(1000), 1),
  /** Drawn smooth and rippled, as sand is. */
  loose: withDefault(flag, false),
  /** Images laid on it from three sides. They are only for drawing, and are never saved. */
  textures: z.optional(texturesSchema),
});

/** What rock can be made of, as a plugin writes it. A built-in name replaces that material. */
export type MaterialDefinition = z.input<typeof materialSchema>;
/** A material as a world holds it, with every default filled in. */
export type Material = Readonly<z.output<typeof materialSchema>>;

/** As it is saved. A file must not be able to make a page fetch anything. */
export function withoutTextures(material: Material): Material {
  const saved = { ...material };
  delete saved.textures;
  return saved;
}

/** For a plugin's `materials`. One with a built-in name takes that one's place. */
export const defineMaterial = (material: MaterialDefinition): MaterialDefinition => material;

/** Saves of format 1 hold no table, and number the first eight as here. */
const BUILT_IN = [
  // On the terrain, its colours are the look's.
  { name: 'rock' },
  { name: 'sand', colour: '#F3D39A', loose: true },
  { name: 'basalt', colour: '#2B2A30' },
  { name: 'coral', colour: '#F2637E' },
  { name: 'moss', colour: '#4FA85A' },
  { name: 'crystal', colour: '#7FE3F0', glow: 0.3 },
  { name: 'gold', colour: '#F0B429', glow: 0.06, hardness: 2 },
  { name: 'chalk', colour: '#F4F4EE' },
  { name: 'silt', colour: '#A5A2B0', loose: true },
  { name: 'salt', colour: '#F2EEE6', loose: true },
  { name: 'ash', colour: '#575052', loose: true },
  { name: 'limestone', colour: '#D8C4A2' },
  { name: 'shale', colour: '#77708C' },
  { name: 'copper', colour: '#2FC4A0', glow: 0.06, hardness: 1.5 },
  { name: 'iron', colour: '#A8402A', glow: 0.04, hardness: 2.5 },
] as const;

/** The materials that every world has. A new world's table begins with them. */
export const MATERIALS: readonly Material[] = BUILT_IN.map((material) => materialSchema.parse(material));

/** A built-in material's name, or a plugin's. */
export type MaterialName = (typeof BUILT_IN)[number]['name'] | (string & {});
