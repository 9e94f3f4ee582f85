// A build's files are written to a hidden staging folder, and moved in only when all are there. The
// manifest moves last, and mesh files are named for their description, so whenever the work stops, the manifest in the
// folder names files that are whole.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { filesOf, MANIFEST_NAME, manifestSchema } from '../../src/heightfield/manifest.js';
import { makeFolder, onFile, readText, withSignalsHeld } from './files.js';
import { checkOutputs, identityOf, kindOfFile, type OutputKind, type OutputRules } from './output-guard.js';

const STAGING = /^\.hadal-build-(\d+)$/;
const REMEDY = 'move it, choose another --out, or add --force';

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const kindOfName = (name: string): OutputKind => (name.endsWith('.glb') ? 'model' : 'image');

/** What the last build here wrote, less any file that something of another kind has since replaced. */
function earlierFiles(folder: string, force = false): string[] {
  const path = join(folder, MANIFEST_NAME);
  if (!fs.existsSync(path)) return [];
  let names: string[];
  try {
    names = filesOf(manifestSchema.parse(JSON.parse(readText(path))));
  } catch (cause) {
    if (force) return [];
    throw new Error(`${path}: it is not a manifest that hadal build wrote; ${REMEDY}`, { cause });
  }
  const isAsWritten = (name: string) => {
    const file = join(folder, name);
    return fs.existsSync(file) && onFile('read', file, () => kindOfFile(file)) === kindOfName(name);
  };
  return [...names.filter(isAsWritten), MANIFEST_NAME];
}

export class BuildFolder {
  private readonly staging: string;
  private readonly staged: string[] = [];
  private readonly earlier: string[];

  /** `fixedNames` are checked at once, before any long work. */
  constructor(
    private readonly folder: string,
    fixedNames: readonly string[],
    private readonly rules: Omit<OutputRules, 'source'> = {},
  ) {
    onFile('write', folder, () => makeFolder(folder));
    // The earlier build's heightmap may be what this one is made from.
    const inputs = (rules.inputs ?? []).map(identityOf);
    this.earlier = earlierFiles(folder, rules.force).filter((name) => !inputs.includes(identityOf(join(folder, name))));
    for (const name of [...fixedNames, MANIFEST_NAME]) this.checkName(name);
    for (const entry of fs.readdirSync(folder)) {
      const [, pid] = STAGING.exec(entry) ?? [];
      if (pid && isRunning(Number(pid)) && Number(pid) !== process.pid)
        throw new Error(`${folder}: another build, process ${pid}, is writing there`);
      if (pid) fs.rmSync(join(folder, entry), { recursive: true });
    }
    this.staging = join(folder, `.hadal-build-${process.pid}`);
    onFile('write', folder, () => fs.mkdirSync(this.staging));
  }

  /** A build that was cut short may have left meshes that no manifest lists, so a mesh may replace any model. */
  private checkName(name: string): void {
    const path = join(this.folder, name);
    const kind = kindOfName(name);
    const force = this.rules.force || this.earlier.includes(name);
    if (!force && kind !== 'model' && fs.existsSync(path)) {
      throw new Error(`${path}: hadal build did not write it, and will not replace it; ${REMEDY}`);
    }
    checkOutputs([{ path, kind }], { ...this.rules, force });
  }

  stage(name: string, content: Uint8Array | string): string {
    onFile('write', join(this.folder, name), () => fs.writeFileSync(join(this.staging, name), content));
    this.staged.push(name);
    return name;
  }

  /** The manifest must be the last file to be staged. */
  commit(): Promise<void> {
    const { folder, staging, staged, earlier } = this;
    return withSignalsHeld(() => {
      for (const name of staged) this.checkName(name);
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
