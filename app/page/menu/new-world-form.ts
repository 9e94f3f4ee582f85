import type { PresetName } from '../../../src/terrain/presets.js';
import { element } from '../../game/ui/element.js';
import { MAX_NAME_LENGTH } from '../files.js';
import { presetNames, readSeed, type Origin } from '../link.js';
import { field, form, input, submitButton } from './controls.js';

/** Short enough to tell a friend. */
const randomSeed = () => Math.floor(Math.random() * 1e6);

export function newWorldForm(create: (name: string, origin: Origin) => void): HTMLElement {
  const name = input({ maxLength: MAX_NAME_LENGTH, placeholder: 'Optional' });
  const seed = input({ placeholder: 'Random' });
  const preset = element('select', '', ...presetNames.map((each) => new Option(each)));

  function submit(): void {
    const typed = seed.value.trim();
    create(name.value, { seed: typed ? readSeed(typed) : randomSeed(), terrain: preset.value as PresetName });
  }

  return form(submit, field('Name', name), field('Seed', seed), field('Terrain', preset), submitButton('Create'));
}
