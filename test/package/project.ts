import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify, stripVTControlCharacters } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const TIMEOUT_MILLISECONDS = 300_000;

/** Gives a command's stdout. It fails unless the command exits by itself, with 0. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, timeout: TIMEOUT_MILLISECONDS })).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`);
  }
}

/** A user's project: what the packed package's `hadal new` writes, with the programs of `consumer/` beside it. */
export class Project {
  private constructor(
    readonly folder: string,
    readonly tarball: string,
  ) {}

  static async install(scratch: string): Promise<Project> {
    await run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
    const tarball = join(scratch, readdirSync(scratch)[0]);
    // The command borrows the clone's dependencies, which spares a second installation.
    await run(scratch, 'tar', '-xzf', tarball);
    symlinkSync(join(ROOT, 'node_modules'), join(scratch, 'package/node_modules'));
    await run(scratch, process.execPath, 'package/dist/node/main.js', 'new', 'project');
    rmSync(join(scratch, 'package'), { recursive: true });
    const folder = join(scratch, 'project');
    await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', 'esbuild@0.28', 'webpack@5');
    cpSync(join(ROOT, 'test/package/consumer'), folder, { recursive: true });
    return new Project(folder, tarball);
  }

  private bin(name: string): string {
    return join(this.folder, 'node_modules', '.bin', name);
  }

  run(name: string, ...args: string[]): Promise<string> {
    return run(this.folder, this.bin(name), ...args);
  }

  /** Starts a server, and hands the address that it prints to `visit`. */
  async serving(name: string, args: string[], visit: (address: string) => Promise<void>): Promise<void> {
    const server = spawn(this.bin(name), args, { cwd: this.folder, stdio: ['pipe', 'pipe', 'inherit'] });
    const exited = once(server, 'exit');
    try {
      for await (const line of createInterface(server.stdout)) {
        const address = /http:\/\/\S+/.exec(stripVTControlCharacters(line));
        if (address) return await visit(address[0]);
      }
      throw new Error(`${name} ended without printing an address`);
    } finally {
      server.kill();
      await exited;
    }
  }
}
