// What `hadal new` writes: examples/starter, a package.json, and the running copy of Hadal as a tarball.
import { exec } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { cleaningUpOnSignal, makeFolder, onFile, withSignalsHeld, type OutputFile } from './files.js';
import { withErrorContext } from './output.js';
import { builtSite, manifest, packageRoot } from './own-package.js';

const TEMPLATE = join(packageRoot, 'examples', 'starter');
const TARBALL = `hadal-${manifest.version}.tgz`;
/** What a fresh repository or a file browser leaves in a folder that its owner would call empty. */
const HARMLESS = ['.git', '.DS_Store', 'Thumbs.db'];

/** Writes all of the project or none of it, and replaces no file. Gives the folder's full path. */
export async function writeStarter(folder: string): Promise<string> {
  checkIsEmpty(folder);
  builtSite();
  const files: OutputFile[] = [
    ...fs.readdirSync(TEMPLATE).map((name): OutputFile => [name, fs.readFileSync(join(TEMPLATE, name))]),
    ['package.json', `${JSON.stringify(projectManifest(folder), null, 2)}\n`],
    // npm leaves a .gitignore out of a package, so the template cannot hold one.
    ['.gitignore', 'node_modules\ndist\n'],
    [TARBALL, await withErrorContext('cannot pack Hadal for the project', packHadal)],
  ];
  await withSignalsHeld(() => createFiles(folder, files));
  return resolve(folder);
}

function checkIsEmpty(folder: string): void {
  if (folder === '') throw new Error("the folder's name is empty; expected a name such as my-game");
  const found = onFile('write', folder, () => (fs.existsSync(folder) ? fs.readdirSync(folder) : []));
  const taken = found.find((name) => !HARMLESS.includes(name));
  if (taken) throw new Error(`${folder}: it holds ${taken}; expected a folder that is empty or does not exist yet`);
}

function projectManifest(folder: string): object {
  const words = basename(resolve(folder))
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const tools = ['typescript', 'vite', 'vitest'].map((name) => [name, manifest.devDependencies[name]] as const);
  const name = words?.join('-') ?? 'hadal';
  return {
    name: name === 'hadal' ? 'hadal-game' : name,
    private: true,
    type: 'module',
    scripts: { start: 'vite', test: 'vitest run', build: 'tsc && vite build' },
    // Never a version range: the registry's package of this name is someone else's.
    dependencies: { ...manifest.peerDependencies, hadal: `file:${TARBALL}` },
    devDependencies: Object.fromEntries(tools),
  };
}

/** Packs a copy that has no scripts, since npm 10 runs `prepare` even when told not to, and that needs the sources. */
async function packHadal(): Promise<Uint8Array> {
  const copy = fs.mkdtempSync(join(tmpdir(), 'hadal-pack-'));
  const remove = () => fs.rmSync(copy, { recursive: true, force: true });
  return cleaningUpOnSignal(remove, async () => {
    for (const path of [...manifest.files, 'LICENSE', 'README.md']) {
      fs.cpSync(join(packageRoot, path), join(copy, path), { recursive: true });
    }
    fs.writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    await promisify(exec)('npm pack --loglevel=error --pack-destination=.', { cwd: copy });
    return fs.readFileSync(join(copy, TARBALL));
  }).finally(remove);
}

function createFiles(folder: string, files: readonly OutputFile[]): void {
  const created: string[] = [];
  try {
    onFile('write', folder, () => makeFolder(folder));
    for (const [name, content] of files) {
      const path = join(folder, name);
      onFile('write', path, () => {
        fs.closeSync(fs.openSync(path, 'wx'));
        created.push(path);
        fs.writeFileSync(path, content);
      });
    }
  } catch (error) {
    for (const path of created) fs.rmSync(path);
    throw error;
  }
}
