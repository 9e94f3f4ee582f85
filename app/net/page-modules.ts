/** The modules that the guests' page lends to a host's plugins. */
export const PAGE_MODULES = [
  'hadal',
  'hadal/game',
  'hadal/kernels',
  'preact',
  'preact/hooks',
  'preact/jsx-runtime',
  '@preact/signals',
] as const;
export type PageModuleName = (typeof PAGE_MODULES)[number];

/** The global function that imports one of them by name. */
export const PAGE_MODULES_HOOK = 'importFromHadalPage';
