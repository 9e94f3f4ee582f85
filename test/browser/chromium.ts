import { findInstalled } from './installed.js';

/** The installed Chromium, with its own background traffic turned off. */
export const launchOptions = () => ({
  executablePath: findInstalled('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
  args: [
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});

/** The same, on the machine's GPU if it has one. */
export const hardwareOptions = () => ({
  ...launchOptions(),
  args: [...launchOptions().args, '--enable-gpu', '--enable-unsafe-webgpu', '--enable-features=Vulkan'],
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
