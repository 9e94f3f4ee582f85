const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** What needs a screen, a player's hands or a speaker. */
const VIEW = '^systems/([^/]+/view/|render/|input/|audio/|public-view\\.ts$)';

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
    forbid('headless-never-sees-view', { path: '^systems/', pathNot: VIEW }, { path: VIEW }),
    forbid(
      'expedition-uses-the-public-interface',
      { path: '^systems/expedition/' },
      { pathNot: '^systems/(expedition/|public(-view)?\\.ts$)' },
    ),
    forbid('only-ecs-knows-bitecs', { path: '^src/', pathNot: '^src/ecs/' }, { path: 'node_modules/bitecs' }),
    forbid(
      'headless-never-reaches-babylon',
      { path: '^(app/(index|kernels)\\.ts|app/testing/|src/|components/|systems/)', pathNot: VIEW },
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
