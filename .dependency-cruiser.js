const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('everything-resolves', {}, { couldNotResolve: true }),
    forbid('src-stands-alone', { path: '^src/' }, { path: '^(components|systems|app)/' }),
    forbid('components-below-systems', { path: '^components/' }, { path: '^(systems|app)/' }),
    forbid('systems-below-app', { path: '^systems/' }, { path: '^app/' }),
    forbid('sim-never-sees-view', { path: '^systems/(sim|actions)/' }, { path: '^systems/view/' }),
    forbid('only-ecs-knows-bitecs', { path: '^src/', pathNot: '^src/ecs/' }, { path: 'node_modules/bitecs' }),
    forbid(
      'headless-never-reaches-babylon',
      { path: '^(app/(index|kernels)\\.ts|app/testing/|src/|components/|systems/(sim|actions)/)' },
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
