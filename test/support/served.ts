import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Starts `hadal serve` from source, in a process of its own. */
export async function served(...args: string[]) {
  const main = ['--import', 'tsx', '--conditions=hadal-source', 'app/cli/main.ts'];
  const child = spawn(process.execPath, [...main, 'serve', ...args]);
  const output = { stderr: '' };
  child.stderr.on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLink = async () =>
    ((await lines.next()).value as string | undefined) ?? Promise.reject(new Error(output.stderr));
  const url = await nextLink();
  return {
    url,
    port: new URL(url).port,
    output,
    nextLink,
    type: (line: string) => child.stdin.write(`${line}\n`),
    /** Gives the exit status. */
    stop: async (signal: NodeJS.Signals) => (child.kill(signal), (await exited)[0] as number | null),
  };
}
