import type { Plugin } from '../components/plugin.js';
import { MaterialTable, mergeMaterials } from '../src/materials/table.js';
import { materialNumbers, parseRecipe, type Recipe } from '../src/terrain/recipe.js';
import { readJsonText } from '../src/validation/json-text.js';
import { refuse } from '../src/validation/parse.js';
import { terrainAdditions } from './assemble.js';

/** What `readRecipe` needs besides the text. */
export interface ReadRecipeOptions {
  /** What errors call the text: usually its file's name. */
  name?: string;
  /** Those whose nodes and materials the recipe may use. */
  plugins?: readonly Plugin[];
}

/** A checked recipe from JSON text, which may have comments and trailing commas. Errors give line and column. */
export function readRecipe(text: string, { name = 'recipe', plugins }: ReadRecipeOptions = {}): Recipe {
  if (typeof text !== 'string') refuse('readRecipe', 'text', text, 'a string');
  return readJsonText(name, text, (recipe) => {
    const { nodes = [], materials } = terrainAdditions({ plugins });
    materialNumbers(parseRecipe(recipe, nodes), new MaterialTable(mergeMaterials(materials)));
    return recipe as Recipe;
  });
}
