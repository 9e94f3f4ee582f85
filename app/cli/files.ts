import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { decodeText } from '../../src/validation/decode-text.js';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Rewords a system error, whose own message names system calls and temporary files. */
export function fileError(verb: 'read' | 'write', path: string, cause: NodeJS.ErrnoException): Error {
  const reason = getSystemErrorMap().get(cause.errno ?? 0)?.[1] ?? cause.message;
  return new Error(`${path}: cannot ${verb} it: ${reason}`, { cause });
}

export function onFile<Result>(verb: 'read' | 'write', path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw fileError(verb, path, cause as Error);
  }
}

export const readBytes = (path: string): Uint8Array => onFile('read', path, () => fs.readFileSync(path));

/** The first bytes of a file, or all if it has fewer. */
export function readStart(path: string, length: number): Buffer {
  const start = Buffer.alloc(length);
  const descriptor = fs.openSync(path, 'r');
  try {
    return start.subarray(0, fs.readSync(descriptor, start));
  } finally {
    fs.closeSync(descriptor);
  }
}

export const readText = (path: string): string => decodeText(readBytes(path));

/** With its parents. Node's `recursive` retries for ever where a parent exists but takes no folder, as one that was deleted. */
export function makeFolder(path: string): void {
  if (dirname(path) !== path && !fs.existsSync(dirname(path))) makeFolder(dirname(path));
  if (!fs.statSync(path, { throwIfNoEntry: false })?.isDirectory()) fs.mkdirSync(path);
}

/** The file that a path names, links followed, whether or not it exists yet. */
export const realPath = (path: string): string =>
  fs.existsSync(path) ? fs.realpathSync(path) : join(fs.realpathSync(dirname(path)), basename(path));

export type OutputFile = readonly [path: string, content: Uint8Array | string];

/** Each file is replaced whole or not at all, and none is replaced until all are safely on disk. */
export const writeFiles = (files: readonly OutputFile[]): Promise<void> => withSignalsHeld(() => replaceFiles(files));

/** For work that waits on the event loop often: a signal runs `cleanUp`, then ends the process. */
export async function cleaningUpOnSignal<Result>(cleanUp: () => void, work: () => Promise<Result>): Promise<Result> {
  const release = () => STOP_SIGNALS.forEach((signal) => process.off(signal, stop));
  const stop = (signal: NodeJS.Signals) => {
    cleanUp();
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  return work().finally(release);
}

/** Defers a signal that comes during `work` until it is done. */
export async function withSignalsHeld(work: () => void): Promise<void> {
  // At any other time there is no handler, so a signal ends even a system that loops for ever.
  let heldSignal: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals) => (heldSignal = signal);
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  try {
    work();
  } finally {
    // Signals are read when the event loop polls, which it is sure to do between two immediates.
    await setImmediate();
    await setImmediate();
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (heldSignal) process.kill(process.pid, heldSignal);
  }
}

function replaceFiles(files: readonly OutputFile[]): void {
  const drafts: { path: string; draft: string; target: string }[] = [];
  try {
    for (const [path, content] of files) {
      onFile('write', path, () => {
        const target = realPath(path);
        const draft = join(dirname(target), `.hadal-${randomUUID()}.tmp`);
        drafts.push({ path, draft, target });
        fs.writeFileSync(draft, content, { flag: 'wx', flush: true });
        if (fs.existsSync(target)) fs.chmodSync(draft, fs.statSync(target).mode);
      });
    }
    for (const { path, draft, target } of drafts) onFile('write', path, () => fs.renameSync(draft, target));
  } finally {
    for (const { draft } of drafts) fs.rmSync(draft, { force: true });
  }
}
