import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** Each line of every template literal in the files that hold GLSL, without its comment. */
function shaderLines(): { file: string; line: string }[] {
  const files = ['app', 'systems', 'examples']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)))
    .filter((file) => file.endsWith('.ts') && !file.includes('node_modules'));
  const lines = [];
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    if (!/\/\* glsl \*\/|gl_Position|gl_FragColor/.test(text)) continue;
    (function visit(node: ts.Node) {
      if (ts.isTemplateLiteralToken(node))
        lines.push(...node.text.split('\n').map((line) => ({ file, line: line.replace(/\/\/.*/, '') })));
      node.forEachChild(visit);
    })(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  }
  return lines;
}

const lines = shaderLines();
const matching = (pattern: RegExp) => lines.filter(({ line }) => pattern.test(line));

test('only the safe forms call what GLSL leaves undefined at or below zero', () => {
  const calls = matching(/\b(sqrt|inversesqrt|pow|log2?|normalize|asin|acos)\(/);
  expect(calls.length).toBeGreaterThan(0);
  expect(calls.filter(({ file }) => !file.endsWith('safe-math.ts'))).toEqual([]);
});

test('shaders read the clock only as a phase, which does not grow', () => {
  const reads = matching(/\bconditions\.\w*y/);
  expect(reads.length).toBeGreaterThan(0);
  expect(reads.filter(({ line }) => !/^\w+ phase\(/.test(line))).toEqual([]);
});
