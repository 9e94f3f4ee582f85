// What a command's output may replace.
import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { fileKind } from '../../src/state/file.js';
import { onFile, readStart, realPath, writeFiles } from './files.js';

const KIND_NAMES = { save: 'a save', recording: 'a recording', model: 'a .glb model', image: 'a PNG image' };
export type OutputKind = keyof typeof KIND_NAMES;

export interface Output {
  path: string;
  kind: OutputKind;
}

export interface OutputRules {
  /** Files that the command reads. No output replaces one, even by force. */
  inputs?: readonly string[];
  /** The save or recording that was read. An output of its own kind may replace it, and no other. */
  source?: string;
  /** Lets an output replace a save, or a file of another kind. */
  force?: boolean;
}

const SIGNATURE_BYTES = 8;

/** Judged by the file's first bytes, since its name may mislead. */
export function kindOfFile(path: string): OutputKind | undefined {
  const start = readStart(path, SIGNATURE_BYTES);
  const text = start.toString('latin1');
  return text.startsWith('glTF') ? 'model' : text.startsWith('\x89PNG') ? 'image' : fileKind(start);
}

/**
 * Equal for two paths of one file, whatever links and letter case they use. A file that is yet to be made has no inode,
 * so its name is compared as a disk that ignores case would compare it.
 */
export function identityOf(path: string): string {
  const stats = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  if (stats) return `${stats.dev}:${stats.ino}`;
  return `${identityOf(dirname(path))}/${basename(path).normalize().toLowerCase()}`;
}

function checkReplacement({ path, kind }: Output, isSource: boolean, force: boolean): void {
  if (force && !isSource) return;
  const found = kindOfFile(path);
  if (found === kind && (isSource || kind !== 'save')) return;
  if (isSource) throw new Error('it is also an input of this command');
  const content =
    found === kind ? 'another save' : found ? KIND_NAMES[found] : `something other than ${KIND_NAMES[kind]}`;
  throw new Error(`it holds ${content}; choose another name, or add --force to replace it`);
}

/** Refuses outputs that cannot be written, or would destroy something. Call it before any long work. */
export function checkOutputs(
  outputs: readonly Output[],
  { inputs = [], source, force = false }: OutputRules = {},
): void {
  const taken = new Map(inputs.filter(fs.existsSync).map((input) => [identityOf(input), 'an input']));
  const sourceIdentity = source !== undefined && fs.existsSync(source) && identityOf(source);
  for (const output of outputs) {
    const { path } = output;
    if (path === '') throw new Error("an output's name is empty; expected a file name");
    onFile('write', path, () => {
      const target = realPath(path);
      const existing = fs.statSync(target, { throwIfNoEntry: false });
      if (existing?.isFile() === false || /[\\/]$/.test(path)) throw new Error('it is a folder or a device');
      const identity = identityOf(target);
      if (taken.has(identity)) throw new Error(`it is also ${taken.get(identity)} of this command`);
      taken.set(identity, 'another output');
      if (existing) fs.accessSync(target, fs.constants.W_OK);
      fs.accessSync(dirname(target), fs.constants.W_OK);
      // An empty file, such as mktemp makes, has nothing to lose.
      if (existing?.size) checkReplacement(output, identity === sourceIdentity, force);
    });
  }
}

/** Checks again, since files may have appeared during the work, and then writes all or none. */
export async function writeOutputs(
  outputs: readonly (Output & { content: Uint8Array })[],
  rules?: OutputRules,
): Promise<void> {
  checkOutputs(outputs, rules);
  await writeFiles(outputs.map(({ path, content }) => [path, content]));
}
