import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/browser/chromium.js';

const port = Number(process.env.HADAL_TEST_PORT ?? 4179);
const baseURL = `http://127.0.0.1:${port}`;

export default defineConfig({
  testDir: 'test/browser',
  testMatch: '*.spec.ts',
  // A software renderer takes every core while it draws, but most of a test is spent on one thread.
  workers: 2,
  // Tests are dealt out one by one, so that no long file is left to one worker at the end.
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  snapshotPathTemplate: '{testDir}/references/{arg}{ext}',
  forbidOnly: true,
  reporter: 'list',
  use: { baseURL, viewport: { width: 320, height: 200 }, launchOptions: launchOptions() },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, url: baseURL },
});
