import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { runProgram } from '../../../app/cli/program.js';

/** A folder that lasts for one test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hadal-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = (name: string, content?: string) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  return { folder, file };
}

/** Runs a command line in this process, which is much quicker than launching one. */
export async function hadal(...args: string[]) {
  const output = { stdout: '', stderr: '' };
  const spies = (['stdout', 'stderr'] as const).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((output[name] += text))),
  );
  const { console } = globalThis;
  try {
    await runProgram(args);
    return { ...output, status: process.exitCode ?? 0 };
  } finally {
    for (const spy of spies) spy.mockRestore();
    globalThis.console = console;
    process.exitCode = undefined;
  }
}
