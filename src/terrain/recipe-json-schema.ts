import * as z from 'zod/mini';
import { materialName, MATERIALS } from '../materials/material.js';
import { BUILT_IN_NODES, recipeSchema } from './recipe.js';

/** For editors. It knows the built-in nodes only, and not the rules that span several fields. */
export const recipeJsonSchema = () => ({
  title: 'Hadal terrain recipe',
  // VS Code's words for JSON with comments.
  allowComments: true,
  allowTrailingCommas: true,
  ...z.toJSONSchema(z.extend(recipeSchema(BUILT_IN_NODES), { $schema: z.optional(z.string()) }), {
    io: 'input',
    target: 'draft-7',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      // Only examples, since plugins add more.
      if (zodSchema === (materialName as unknown)) jsonSchema.examples = MATERIALS.map(({ name }) => name);
    },
  }),
});
