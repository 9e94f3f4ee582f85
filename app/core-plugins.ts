import type { Plugin } from '../components/plugin.js';
import { edits } from '../systems/edits/plugin.js';
import { liquid } from '../systems/liquid/plugin.js';
import { physics } from '../systems/physics/plugin.js';
import { sonar } from '../systems/sonar/plugin.js';
import { streaming } from '../systems/streaming/plugin.js';
import { submarine } from '../systems/submarine/plugin.js';
import { terrain } from '../systems/terrain/plugin.js';

/** What a world has unless it is made `without` them. The submarine answers an edit with edits, so it comes after all that only follow one. */
export const corePlugins: readonly Plugin[] = [terrain, edits, streaming, liquid, physics, submarine, sonar];
