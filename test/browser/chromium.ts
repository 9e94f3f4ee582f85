import { findInstalled } from './installed.js';

/** Each test has a window of its own, and each window would load the address bar's pop-ups: a tenth of a test's cost. */
const ADDRESS_BAR = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];

/** Chromium heeds only the last list of disabled features, so ours must repeat Playwright's. */
const DISABLED_BY_PLAYWRIGHT = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
];

/** The installed Chromium, with its own background traffic turned off. */
export const launchOptions = () => ({
  executablePath: findInstalled('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
  args: [
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    `--disable-features=${[...ADDRESS_BAR, ...DISABLED_BY_PLAYWRIGHT].join()}`,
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
