// A material's place in its world's table is its number in the edit log and in meshes. So a table only ever grows, and
// is saved with the world.
import * as z from 'zod/mini';
import { distance } from '../math/vector.js';
import { linearChannels } from '../terrain/look.js';
import { describe, FieldError, oneOfNames, parse, refuse } from '../validation/parse.js';
import { MATERIALS, materialSchema, withoutTextures, type Material, type MaterialDefinition } from './material.js';

/** As many as a sample can tell apart: see stored.ts. */
export const MAX_MATERIALS = 1023;
/** Each takes about 3 MB of a GPU's memory. */
const MAX_TEXTURED = 64;
/** Models' colours fill a table only this far, which leaves room for plugins that come later. */
const MAX_WITH_COLOURS = 768;
/** An error lists no more names than this. */
const MOST_LISTED = 24;

const definitions = z.array(materialSchema);

/** The saved materials in their places, then the built-in and defined ones that are new. A definition wins over a save. */
export function mergeMaterials(defined: readonly MaterialDefinition[] = [], saved: unknown = []): Material[] {
  const byName = new Map(
    parse('materials', definitions, saved).map((material) => [material.name, withoutTextures(material)]),
  );
  for (const material of MATERIALS) if (!byName.has(material.name)) byName.set(material.name, material);
  for (const material of parse('materials', definitions, defined)) byName.set(material.name, material);
  if (byName.size > MAX_MATERIALS) refuse('materials', 'their number', byName.size, `at most ${MAX_MATERIALS}`);
  const textured = [...byName.values()].filter(({ textures }) => textures).length;
  if (textured > MAX_TEXTURED) refuse('materials', 'the number with textures', textured, `at most ${MAX_TEXTURED}`);
  return [...byName.values()];
}

export class MaterialTable {
  private readonly list: Material[];
  private readonly numbers: Map<string, number>;

  constructor(materials: readonly Material[] = MATERIALS) {
    this.list = [...materials];
    this.numbers = new Map(materials.map(({ name }, number) => [name, number]));
  }

  /** By number. It grows in place. */
  get all(): readonly Material[] {
    return this.list;
  }

  has(name: string): boolean {
    return this.numbers.has(name);
  }

  /** `place` and `path` are for the error that an unknown name gets. */
  numberOf(name: string, place = 'edit', path: PropertyKey[] = ['material']): number {
    if (this.numbers.has(name)) return this.numbers.get(name)!;
    const expected = oneOfNames(name, [...this.numbers.keys()], MOST_LISTED);
    throw new FieldError(place, path, `${z.core.toDotPath(path)} is ${describe(name)}; expected ${expected}`);
  }

  /** The material whose name and colour are both this `#RRGGBB`, added if need be. In a full table, the nearest in colour. */
  numberOfColour(hex: string): number {
    const name = hex.toUpperCase();
    if (this.numbers.has(name)) return this.numbers.get(name)!;
    if (this.list.length < MAX_WITH_COLOURS) {
      this.numbers.set(name, this.list.length);
      return this.list.push(materialSchema.parse({ name, colour: name })) - 1;
    }
    // Only other colours will do: a model must not turn into ore.
    const gaps = this.list.map((each) =>
      each.name === each.colour ? distance(linearChannels(each.colour), linearChannels(name)) : Infinity,
    );
    return gaps.indexOf(Math.min(...gaps));
  }
}
