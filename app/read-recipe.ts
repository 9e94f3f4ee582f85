import type { Plugin } from '../components/plugin.js';
import { parseRecipe, type Recipe } from '../src/terrain/recipe.js';
import { readJsonText } from '../src/validation/json-text.js';
import { refuse } from '../src/validation/parse.js';
import { addedNodes } from './assemble.js';

export interface ReadRecipeOptions {
  /** What errors call the text: usually its file's name. */
  name?: string;
  /** Those whose nodes the recipe may use. */
  plugins?: readonly Plugin[];
}

/** A checked recipe from JSON text, which may have comments and trailing commas. Errors give line and column. */
export function readRecipe(text: string, { name = 'recipe', plugins }: ReadRecipeOptions = {}): Recipe {
  if (typeof text !== 'string') refuse('readRecipe', 'text', text, 'a string');
  return readJsonText(name, text, (recipe) => {
    parseRecipe(recipe, addedNodes({ plugins }));
    return recipe as Recipe;
  });
}
