import type { PresetName } from '../../../src/terrain/presets.js';
import { element } from '../../../systems/render/element.js';
import { MODE_NAMES, MODES, type Mode } from '../../modes.js';
import { MAX_NAME_LENGTH } from '../files.js';
import { presetNames, readSeed, type Origin } from '../link.js';
import { field, form, input, submitButton } from './controls.js';

/** Short enough to tell a friend. */
const randomSeed = () => Math.floor(Math.random() * 1e6);

export function newWorldForm(create: (name: string, origin: Origin) => void): HTMLElement {
  const name = input({ maxLength: MAX_NAME_LENGTH, placeholder: 'Optional' });
  const seed = input({ placeholder: 'Random' });
  const preset = element('select', '', ...presetNames.map((each) => new Option(each)));
  const mode = element('select', '', ...MODE_NAMES.map((each) => new Option(MODES[each].label, each)));
  // A mode may need a certain terrain, so the later choice moves the other.
  const neededTerrain = () => MODES[mode.value as Mode].terrain ?? preset.value;
  mode.onchange = () => (preset.value = neededTerrain());
  preset.onchange = () => preset.value !== neededTerrain() && (mode.value = 'sandbox');

  function submit(): void {
    const typed = seed.value.trim();
    create(name.value, {
      seed: typed ? readSeed(typed) : randomSeed(),
      terrain: preset.value as PresetName,
      mode: mode.value as Mode,
    });
  }

  return form(
    submit,
    field('Name', name),
    field('Seed', seed),
    field('Terrain', preset),
    field('Mode', mode),
    submitButton('Create'),
  );
}
