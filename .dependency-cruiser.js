const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** What needs a screen, a player's hands or a speaker. */
const VIEW = '^systems/([^/]+/view/|render/|input/|ui/|audio/|public-view\\.ts$)';

/** The folders of systems/, lowest first. Each may import only those before it, so they form no cycle. */
const LAYERS = [
  'terrain',
  'render',
  'input',
  'ui',
  'audio',
  'players',
  'edits',
  'streaming',
  'liquid',
  'physics',
  'paths',
  'characters',
  'submarine',
  'rockfall',
  'sonar',
  'life',
  'expedition',
];

const folders = (names) => `^systems/(${names.join('|')})/`;
const layerRules = LAYERS.slice(0, -1).map((name, place) =>
  forbid(`${name}-calls-nothing-higher`, { path: folders([name]) }, { path: folders(LAYERS.slice(place + 1)) }),
);

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('everything-resolves', {}, { couldNotResolve: true }),
    forbid('src-stands-alone', { path: '^src/' }, { path: '^(components|systems|app)/' }),
    forbid('components-below-systems', { path: '^components/' }, { path: '^(systems|app)/' }),
    forbid('systems-below-app', { path: '^systems/' }, { path: '^app/' }),
    forbid('ecs-knows-no-game', { path: '^src/ecs/' }, { path: '^src/', pathNot: '^src/(ecs|state|validation)/' }),
    forbid(
      'workers-know-no-feature',
      { path: '^src/workers/' },
      { path: '^src/', pathNot: '^src/(workers|validation)/' },
    ),
    ...layerRules,
    forbid('every-feature-has-a-layer', {}, { path: '^systems/[^/]+/', pathNot: folders(LAYERS) }),
    forbid(
      'only-the-public-lists-gather-features',
      { path: '^systems/', pathNot: '^systems/(expedition/|public)' },
      { path: '^systems/public' },
    ),
    forbid(
      'a-view-is-its-features-own',
      { path: '^systems/([^/]+)/' },
      { path: '^systems/[^/]+/view/', pathNot: '^systems/$1/' },
    ),
    forbid('interface-below-start-up', { path: '^app/ui/' }, { path: '^app/(game|page)/' }),
    forbid(
      'a-single-player-loads-no-co-op',
      { path: '^(app/(index|kernels)\\.ts|app/(game|page|lab|ui)/|systems/|components/)' },
      { path: '^(app|src)/net/' },
    ),
    forbid('start-up-below-the-page', { path: '^app/game/' }, { path: '^app/page/' }),
    forbid(
      'bundled-plugins-are-removable',
      { pathNot: '^((src|systems)/(life|expedition)/|app/(index|game-plugins|modes|game/(index|view-plugins))\\.ts$)' },
      { path: '^(src|systems)/(life|expedition)/' },
    ),
    forbid(
      'examples-import-the-package',
      { path: '^examples/' },
      { path: '^(app|systems|components|src)/', dependencyTypes: ['local'] },
    ),
    forbid('headless-never-sees-view', { path: '^systems/', pathNot: VIEW }, { path: VIEW }),
    forbid(
      'expedition-uses-the-public-interface',
      { path: '^systems/expedition/' },
      { pathNot: '^systems/(expedition/|public(-view)?\\.ts$)|node_modules/preact/' },
    ),
    forbid('only-ecs-knows-bitecs', { path: '^src/', pathNot: '^src/ecs/' }, { path: 'node_modules/bitecs' }),
    forbid(
      'headless-never-reaches-babylon',
      { path: '^(app/(index|kernels|net/index|net/web)\\.ts|app/testing/|src/|components/|systems/)', pathNot: VIEW },
      { path: '@babylonjs', reachable: true },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['hadal-source', 'import', 'node', 'default'],
    },
  },
};
