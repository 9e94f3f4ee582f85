import { writeFileSync } from 'node:fs';
import { recipeJsonSchema } from '../dist/src/terrain/recipe-json-schema.js';

writeFileSync(new URL('../dist/recipe.schema.json', import.meta.url), JSON.stringify(recipeJsonSchema(), null, 2));
