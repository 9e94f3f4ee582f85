import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  const found = process.env.CHROMIUM ?? onPath;
  if (!found) throw new Error('Chromium is not on PATH; install it, or set CHROMIUM to its executable');
  return found;
}

/** The installed Chromium, with its own background traffic turned off. */
export const launchOptions = () => ({
  executablePath: findChromium(),
  args: [
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});

/** The same, with WebGPU on Chromium's software adapter. */
export const softwareGpuOptions = () => ({
  ...launchOptions(),
  args: [
    ...launchOptions().args,
    '--enable-unsafe-webgpu',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-angle=swiftshader',
    '--use-webgpu-adapter=swiftshader',
    '--enable-unsafe-swiftshader',
  ],
});
