import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const reason = 'It differs between runs or JavaScript engines, and the simulation must not.';
const inexact = [
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'sinh',
  'cosh',
  'tanh',
  'asinh',
  'acosh',
  'atanh',
];
inexact.push('log', 'log2', 'log10', 'log1p', 'exp', 'expm1', 'pow', 'cbrt', 'hypot', 'random');

export default defineConfig(
  globalIgnores(['**/dist', 'api', '**/*.generated.ts', 'test/fixtures', 'test-results', 'playwright-report']),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['{app,systems,components,src}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { 'no-eval': 'error', 'no-new-func': 'error', eqeqeq: 'error' },
  },
  {
    // AssemblyScript. To TypeScript its number types are all one, so their conversions would look needless.
    files: ['src/*/simd/*.ts'],
    rules: { '@typescript-eslint/no-unnecessary-type-assertion': 'off' },
  },
  {
    files: ['examples/**/*.ts'],
    ignores: ['examples/own-scene/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '^(?!hadal(/game|/testing)?$|vitest$|\\./)', message: 'Examples use public imports only.' },
          ],
        },
      ],
    },
  },
  {
    files: ['{src,components,systems}/**/*.ts', 'examples/*/plugin.ts', 'examples/starter/{eel,mining}.ts'],
    // These run only in frames.
    ignores: [
      'systems/{*/view,render,input,ui,audio,streaming}/**',
      'systems/liquid/mesh-liquids.ts',
      'src/ecs/frame-budget.ts',
    ],
    rules: {
      'no-restricted-properties': [
        'error',
        ...inexact.map((property) => ({ object: 'Math', property, message: reason })),
      ],
      'no-restricted-globals': ['error', ...['Date', 'performance'].map((name) => ({ name, message: reason }))],
      'no-restricted-syntax': ['error', { selector: '[operator=/^\\*\\*=?$/]', message: reason }],
    },
  },
);
