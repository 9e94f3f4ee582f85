// The documentation's TypeScript is compiled as a reader's would be, and what needs no browser is run.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));
/** Every snippet of these pages must stand alone. On the others, one that leans on its surroundings is passed over. */
const COMPLETE_PAGES = ['README.md', 'docs/extending.md', 'docs/testing.md'];
/** The compiler's codes for a name that was never declared. */
const UNDECLARED = [2304, 2552, 18004];
/** A browser, the reader's own files or a test runner. */
const NEEDS_MORE = /from '(hadal\/game|node:fs[^']*|node:test|vitest)'/;

function snippetsOf(page: string) {
  const text = readFileSync(join(root, page), 'utf8');
  return [...text.matchAll(/^```ts\n(.*?)^```$/gms)].map(({ 1: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    // A first line such as `// charges.ts` lets the page's other snippets import it.
    const name = /^\/\/ ([\w.-]+\.ts)\n/.exec(code)?.[1] ?? `line-${line}.ts`;
    return { place: `${page}:${line}`, code, file: join(page, name), mustStandAlone: COMPLETE_PAGES.includes(page) };
  });
}

const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const snippets = pages
  .flatMap(snippetsOf)
  .filter(({ code, mustStandAlone }) => mustStandAlone || /^import /m.test(code));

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
    snippets.map(({ file }) => join(folder, file)),
    options,
  );
  vi.spyOn(console, 'log').mockImplementation(() => {});
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true }));

test.each(COMPLETE_PAGES)('%s has snippets', (page) => expect(snippetsOf(page)).not.toEqual([]));

test.for(snippets)('$place', async ({ file, code, mustStandAlone }, { skip }) => {
  const source = program.getSourceFile(join(folder, file))!;
  const faults = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  skip(!mustStandAlone && faults.some(({ code }) => UNDECLARED.includes(code)), 'a fragment');
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
  if (!NEEDS_MORE.test(code)) await import(/* @vite-ignore */ join(folder, file));
});
