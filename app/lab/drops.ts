// Files and folders dropped anywhere on the lab open in the tab that reads them.
import { signal, useSignalEffect } from '@preact/signals';
import { decodeText } from '../../src/validation/decode-text.js';
import { InputError } from '../../src/validation/parse.js';
import { attempt } from './notices.js';

/** Beyond this, it is some other folder, such as a whole disk. */
const MAX_FILES = 5000;
/** How much of a JSON file is read to tell a recipe from a map. */
const SNIFFED_BYTES = 1 << 20;

/** What has been dropped, until its panel has loaded and takes it. */
const waiting = signal<{ panel: string; files: File[] } | undefined>();

/** Gives `open` what is dropped for the named panel. If it throws, a notice says why. */
export function useDrops(panel: string, open: (files: File[]) => unknown): void {
  useSignalEffect(() => {
    if (waiting.value?.panel !== panel) return;
    const { files } = waiting.value;
    waiting.value = undefined;
    queueMicrotask(() => void attempt(() => open(files)));
  });
}

async function addFiles(entry: FileSystemEntry, files: File[]): Promise<void> {
  if (files.length > MAX_FILES) throw new InputError(`That folder has over ${MAX_FILES} files. Drop a smaller one.`);
  if (entry.isFile)
    return void files.push(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)));
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a batch at a time, and then an empty one.
  const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const inner of batch) if (!inner.name.startsWith('.')) await addFiles(inner, files);
  }
}

async function filesIn({ items }: DataTransfer): Promise<File[]> {
  // The items can be read only during the event. A file that is not on a disk has no entry.
  const dropped = [...items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const files: File[] = [];
  for (const each of dropped) {
    if (each instanceof File) files.push(each);
    else if (each) await addFiles(each, files);
  }
  return files;
}

/** `isExpected` settles text that looks like neither a recipe nor a map. */
export async function isRecipeFile(file: File, isExpected: boolean): Promise<boolean> {
  if (!/\.(jsonc?|txt)$/i.test(file.name)) return false;
  const text = decodeText(await file.slice(0, SNIFFED_BYTES).arrayBuffer());
  return /"density"\s*:/.test(text) || (isExpected && !/"(layers|tiles)"\s*:|^\s*[[\d-]/.test(text));
}

/** The name of the panel that reads these files. */
async function panelFor(files: readonly File[], current: string): Promise<string> {
  if (files.length === 0) throw new InputError('That folder is empty.');
  const named = (pattern: RegExp) => files.filter(({ name }) => pattern.test(name));
  if (named(/^manifest\.json$|\.glb$/i).length > 0) return 'build';
  for (const file of files) if (await isRecipeFile(file, current === 'recipe')) return 'recipe';
  if (named(/\.(csv|tsv|txt|json|tmx|tmj|xml|png|raw)$/i).length > 0) return 'tiles';
  if (named(/\.hadal(rec)?$/i).length > 0)
    throw new InputError('Saves and recordings open in the game. Drop it there.');
  throw new InputError(
    `The lab cannot open ${files[0].name}. It opens recipes, tile maps, textures and build folders.`,
  );
}

/** Goes to the tab that reads these files, and gives them to it. */
export async function openFiles(files: File[], currentPanel: string): Promise<void> {
  const panel = await panelFor(files, currentPanel);
  location.hash = panel;
  waiting.value = { panel, files };
}

export function acceptDrops(currentPanel: () => string): void {
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
  function take(event: DragEvent): void {
    if (!hasFiles(event)) return;
    event.preventDefault();
    void attempt(async () => openFiles(await filesIn(event.dataTransfer!), currentPanel()));
  }
  addEventListener('drop', take, { capture: true });
}
