import { defineSystem } from '../../src/ecs/index.js';
import { surveyChunks } from '../actions/survey-chunks.js';

/** Keeps a chunk entity for every chunk in view. */
export const streamChunks = defineSystem({ name: 'streamChunks', run: surveyChunks });
