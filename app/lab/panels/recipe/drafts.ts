// The recipes being worked on: one for each preset, and one for each file that was opened.
import { computed } from '@preact/signals';
import { presets, type PresetName } from '../../../../src/terrain/presets.js';
import { decodeText } from '../../../../src/validation/decode-text.js';
import { InputError } from '../../../../src/validation/parse.js';
import { isRecipeFile } from '../../drops.js';
import { counted } from '../../layout.js';
import { tell } from '../../notices.js';
import { openWork } from '../../work.js';
import { outlineOf, partWithId } from './outline.js';
import { checkText, layOut } from './text.js';

const MAX_FILE_BYTES = 2e6;

/** `texts` has the files, and the presets that have been changed. */
export const work = await openWork(
  'recipe',
  { name: 'terraces', texts: new Map<string, string>(), seed: 7 },
  { weigh: ({ texts }) => [...texts.values()].reduce((sum, { length }) => sum + length, 0) },
);

/** `toggled` has the parts that were folded or unfolded by hand. `shift` is metres from the spawn. */
export const look = await openWork(
  'recipe-look',
  { chosen: '/density/of/0', toggled: new Map<string, boolean>(), shift: [0, 0, 0] },
  { hasHistory: false },
);

export const isPreset = (name: string): name is PresetName => Object.hasOwn(presets, name);

export const text = computed(() => {
  const { name, texts } = work.value;
  return texts.get(name) ?? layOut(presets[name as PresetName]);
});
export const checked = computed(() => checkText(text.value));
export const outline = computed(() => outlineOf(text.value));
export const chosenPart = computed(() => outline.value && partWithId(outline.value, look.value.chosen));

export function setText(changed: string, gesture?: string): void {
  const { name, texts } = work.value;
  if (changed !== text.value) work.set({ texts: new Map(texts).set(name, changed) }, gesture);
}

/** Puts a preset back as it came, or closes a file. */
export function discard(): void {
  const { name } = work.value;
  const texts = new Map([...work.value.texts].filter(([each]) => each !== name));
  work.set({ texts, name: isPreset(name) ? name : 'terraces' });
  tell(`${isPreset(name) ? 'Reset' : 'Closed'} ${name}. Undo brings your version back.`);
}

async function readText(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES)
    throw new InputError(`${file.name} is too large: the editor opens recipes of up to ${MAX_FILE_BYTES / 1e6} MB.`);
  const read = decodeText(await file.arrayBuffer());
  if (read.includes('\0')) throw new InputError(`${file.name} is not text, so it cannot be a recipe.`);
  // As the editor holds it, so that places in the two agree.
  return read.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** A recipe with faults opens too, to be mended. One whose name is taken by another text is numbered. */
export async function openRecipes(files: File[]): Promise<void> {
  const opened = new Map<string, string>();
  for (const file of files) {
    if (!(await isRecipeFile(file, true))) continue;
    const read = await readText(file);
    let name = file.name;
    const isTaken = () => (opened.get(name) ?? work.value.texts.get(name) ?? read) !== read;
    for (let copy = 2; isTaken(); copy++) name = file.name.replace(/(?=\.\w+$)/, ` (${copy})`);
    opened.set(name, read);
  }
  const names = [...opened.keys()];
  work.set({ name: names[0], texts: new Map([...work.value.texts, ...opened]) });
  const others = files.length - names.length;
  tell(`Opened ${names.join(', ')}.${others > 0 ? ` Left out ${counted(others, 'other file')}.` : ''}`);
}
