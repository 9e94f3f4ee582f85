// Vite bundles a worker by itself, so a page would download the terrain's code twice. This makes the worker one more
// entry of the site's build instead, and puts all that it imports in one file, which the page shares.
import { fileURLToPath } from 'node:url';
import { normalizePath } from 'vite';

const pathOf = (name) => normalizePath(fileURLToPath(new URL(`../app/workers/${name}`, import.meta.url)));
const [SPAWNER, WORKER] = [pathOf('spawn-web.ts'), pathOf('hadal-worker.ts')];

/** @returns {import('vite').Plugin} */
export default function shareWorkerCode() {
  const shared = new Set();
  const group = {
    name: 'worker-code',
    test: (id) => shared.has(id),
    priority: 1,
    // A library's index also imports parts that only the lab uses.
    tags: ['$initial'],
    includeDependenciesRecursively: false,
  };
  return {
    name: 'share-worker-code',
    apply: 'build',
    enforce: 'pre',
    config: () => ({
      build: {
        // Preloading for a dynamic import needs a document, which a worker lacks.
        modulePreload: { resolveDependencies: (_file, files, { hostType }) => (hostType === 'html' ? files : []) },
        rolldownOptions: {
          output: { codeSplitting: { groups: [group] } },
        },
      },
    }),
    transform(code, id) {
      // Vite reports a failed import through `window`, which would hide the cause in a worker.
      if (id.includes('vite/preload-helper')) return { code: code.replace('window.', 'self.'), map: null };
      if (id !== SPAWNER) return null;
      const file = this.emitFile({ type: 'chunk', id: WORKER, name: 'hadal-worker' });
      const address = `import.meta.ROLLUP_FILE_URL_${file}`;
      return { code: code.replace("new URL('./hadal-worker.js', import.meta.url)", address), map: null };
    },
    buildEnd() {
      shared.clear();
      // What a worker imports on demand counts too, or that would pull in the file of the page's own code.
      const addImports = (id) => {
        const { importedIds = [], dynamicallyImportedIds = [] } = this.getModuleInfo(id) ?? {};
        for (const each of [...importedIds, ...dynamicallyImportedIds]) shared.add(each);
      };
      addImports(WORKER);
      for (const id of shared) addImports(id);
    },
  };
}
