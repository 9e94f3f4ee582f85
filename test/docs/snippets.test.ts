// The documentation's TypeScript is compiled as a reader's would be, and what needs no browser is run.
// So is that of release 0.1.0, frozen with its examples, since programs that follow it must keep working.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import ts from 'typescript';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { filesIn, read, root } from './pages.js';

const RELEASE = 'test/fixtures/release-1';
/** Every snippet of these pages must stand alone. On the others, one that uses undeclared names is compiled but not run. */
const COMPLETE_PAGES = ['README.md', 'docs/extending.md', 'docs/testing.md'].flatMap((page) => [
  page,
  `${RELEASE}/${page}`,
]);
/** The compiler's codes for a name that was never declared. */
const UNDECLARED = [2304, 2552, 18004];
/** A browser, the reader's own files or a test runner. */
const NEEDS_MORE = /from '(hadal(\/net)?\/game|node:fs[^']*|node:test|vitest)'/;

function snippetsOf(page: string) {
  const text = read(page);
  return [...text.matchAll(/^```ts\n(.*?)^```$/gms)].map(({ 1: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    // A first line such as `// charges.ts` lets the page's other snippets import it.
    const name = /^\/\/ ([\w.-]+\.ts)\n/.exec(code)?.[1] ?? `line-${line}.ts`;
    return { place: `${page}:${line}`, code, file: join(page, name), mustStandAlone: COMPLETE_PAGES.includes(page) };
  });
}

// The tutorial's code is examples/starter, which has tests of its own.
const TUTORIAL = 'docs/tutorial.md';
const pages = ['README.md', ...filesIn('docs', '.md'), ...filesIn(RELEASE, '.md')].filter((page) => page !== TUTORIAL);
/** Vitest finds the examples' own tests, which are frozen with them. */
const frozenModules = [`${RELEASE}/exports.ts`, ...filesIn(`${RELEASE}/examples`, '.ts')];
const snippets = pages
  .flatMap(snippetsOf)
  .filter(({ code, mustStandAlone }) => mustStandAlone || /^import /m.test(code));

/** Most frozen snippets are still in the docs, and one that imports no other need not run twice. */
const alreadyRun = new Set<string>();
let folder: string;
let program: ts.Program;

beforeAll(() => {
  // Inside the package, so that `hadal` resolves through its own exports.
  mkdirSync(join(root, 'test-results'), { recursive: true });
  folder = mkdtempSync(join(root, 'test-results', 'snippets-'));
  for (const { file, code } of snippets) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), code);
  }
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  program = ts.createProgram(
    [...snippets.map(({ file }) => join(folder, file)), ...frozenModules.map((file) => join(root, file))],
    options,
  );
  vi.spyOn(console, 'log').mockImplementation(() => {});
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true }));

function faultsIn(path: string) {
  const source = program.getSourceFile(path)!;
  return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map((fault) => ({
    message: ts.flattenDiagnosticMessageText(fault.messageText, '\n'),
    isUndeclared: UNDECLARED.includes(fault.code),
  }));
}

test.each(COMPLETE_PAGES)('%s has snippets', (page) => expect(snippetsOf(page)).not.toEqual([]));

test('the tutorial shows each module of the starter project, exactly', () => {
  const modules = filesIn('examples/starter', '.ts').map((path) => `// ${basename(path)}\n${read(path)}`);
  const shown = snippetsOf(TUTORIAL).map(({ code }) => code);
  expect(shown.sort()).toEqual(modules.sort());
});

test.for(snippets)('$place', async ({ file, code, mustStandAlone }) => {
  const faults = faultsIn(join(folder, file));
  expect(faults.filter(({ isUndeclared }) => mustStandAlone || !isUndeclared)).toEqual([]);
  if (faults.length > 0 || NEEDS_MORE.test(code) || alreadyRun.has(code)) return;
  if (!code.includes("from './")) alreadyRun.add(code);
  await import(/* @vite-ignore */ join(folder, file));
});

test.each(frozenModules)('%s compiles', (file) => expect(faultsIn(join(root, file))).toEqual([]));
