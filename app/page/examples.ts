import { examples } from '../../examples/index.js';
import { oneOfNames, refuse } from '../../src/validation/parse.js';
import type { GameOptions } from '../game/index.js';
import { pluginsOfRecording, pluginsOfSave } from '../saves/read-file.js';

export interface PageOptions extends GameOptions {
  /** For a new world. A save or a recording says for itself which example it needs. */
  example?: string;
}

export interface LoadedExample {
  readonly name: string;
  readonly options: GameOptions;
}

function pluginsNamedIn({ save, recording }: GameOptions): string[] {
  try {
    if (save) return pluginsOfSave(save);
    if (recording) return pluginsOfRecording(recording);
  } catch {
    // Opening the file will say what is wrong with it.
  }
  return [];
}

/** Fetches the example that these options ask for, or that their file was played with. */
export async function loadExample(options: PageOptions): Promise<LoadedExample | undefined> {
  const wanted = options.example === undefined ? pluginsNamedIn(options) : [options.example];
  const found = examples.find(({ name }) => wanted.includes(name));
  if (found) return { name: found.name, options: (await found.load()).options };
  if (options.example === undefined) return undefined;
  const names = examples.map(({ name }) => name);
  return refuse('link', 'example', options.example, oneOfNames(options.example, names));
}

/** An example adds its plugins to any world, and its terrain and spawn point to a new one. */
export function withExample(pageOptions: PageOptions, example: LoadedExample | undefined): GameOptions {
  const options = { ...pageOptions };
  delete options.example;
  if (!example) return options;
  const plugins = [...(options.plugins ?? []), ...(example.options.plugins ?? [])];
  const isNew = !options.save && !options.recording;
  return { ...options, ...(isNew && example.options), plugins };
}
