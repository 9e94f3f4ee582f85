// A build's files are written to a hidden folder beside their place, and moved in only when all are there. The
// manifest moves last, and mesh files are named for their description, so whenever the work stops, the manifest in the
// folder names files that are whole.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { filesOf, MANIFEST_NAME, manifestSchema } from '../../src/heightfield/manifest.js';
import { onFile, readText, withSignalsHeld } from './files.js';

const STAGING = /^\.hadal-build-(\d+)$/;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** What the last build here wrote. */
function earlierFiles(folder: string): string[] {
  const path = join(folder, MANIFEST_NAME);
  if (!fs.existsSync(path)) return [];
  try {
    return [...filesOf(manifestSchema.parse(JSON.parse(readText(path)))), MANIFEST_NAME];
  } catch (cause) {
    throw new Error(`${path}: it is not a manifest that hadal build wrote; move it, or choose another --out`, {
      cause,
    });
  }
}

export class BuildFolder {
  private readonly staging: string;
  private readonly staged: string[] = [];
  private readonly earlier: string[];

  /** `fixedNames` are checked at once, before any long work. */
  constructor(
    private readonly folder: string,
    fixedNames: readonly string[],
  ) {
    onFile('write', folder, () => fs.mkdirSync(folder, { recursive: true }));
    this.earlier = earlierFiles(folder);
    for (const name of fixedNames) {
      if (this.earlier.includes(name) || !fs.existsSync(join(folder, name))) continue;
      throw new Error(
        `${join(folder, name)}: hadal build did not write it, and will not replace it; move it, or choose another --out`,
      );
    }
    for (const entry of fs.readdirSync(folder)) {
      const [, pid] = STAGING.exec(entry) ?? [];
      if (pid && isRunning(Number(pid)) && Number(pid) !== process.pid)
        throw new Error(`${folder}: another build, process ${pid}, is writing there`);
      if (pid) fs.rmSync(join(folder, entry), { recursive: true });
    }
    this.staging = join(folder, `.hadal-build-${process.pid}`);
    onFile('write', folder, () => fs.mkdirSync(this.staging));
  }

  stage(name: string, content: Uint8Array | string): string {
    onFile('write', join(this.folder, name), () => fs.writeFileSync(join(this.staging, name), content));
    this.staged.push(name);
    return name;
  }

  /** Stage the manifest last. */
  commit(): Promise<void> {
    const { folder, staging, staged, earlier } = this;
    return withSignalsHeld(() => {
      for (const name of staged)
        onFile('write', join(folder, name), () => fs.renameSync(join(staging, name), join(folder, name)));
      for (const name of earlier) if (!staged.includes(name)) fs.rmSync(join(folder, name), { force: true });
      this.discard();
    });
  }

  discard(): void {
    fs.rmSync(this.staging, { recursive: true, force: true });
  }
}
