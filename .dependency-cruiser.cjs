const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid(
      'services-meet-on-the-bus',
      'No service imports another. The CLI may.',
      { path: '^services/([^/]+)/', pathNot: '^services/cli/' },
      { path: '^services/', pathNot: '^services/$1/' },
    ),
    forbid(
      'services-know-only-the-list',
      'A service reaches a game through games/index.ts and its facets.',
      { path: '^services/' },
      { path: '^games/', pathNot: '^games/index\\.ts$' },
    ),
    forbid(
      'games-stand-alone',
      'A game imports lib/ and contracts/, and no service or other game.',
      { path: '^games/([^/]+)/' },
      { path: '^(games|services|scripts)/', pathNot: '^games/$1/' },
    ),
    forbid(
      'puzzles-stand-alone',
      "Nothing but a puzzle imports from that puzzle's folder.",
      { path: '^games/puzzles/([^/]+)' },
      {
        path: '^games/puzzles/[^/]+/',
        pathNot: '^games/puzzles/($1|kit|pictures|play|rules|schemas|see|serve|show|simulate|think)/',
      },
    ),
    forbid(
      'lib-knows-no-game',
      'lib/ imports only contracts/.',
      { path: '^lib/' },
      { path: '^(games|services|scripts)/' },
    ),
    forbid(
      'contracts-do-no-io',
      'contracts/ imports only itself and zod.',
      { path: '^contracts/' },
      { pathNot: '^contracts/|node_modules/zod/' },
    ),
    forbid(
      'examples-are-outsiders',
      "An example imports the package's exports alone.",
      { path: '^examples/([^/]+)/' },
      { pathNot: '^examples/$1/|^(dist/)?(lib|games/[^/]+)/kit/|^tablehand(/|$)' },
    ),
    forbid(
      'specimens-are-not-shipped',
      'Only what makes pictures for training may import what the package leaves out.',
      { pathNot: '^lib/specimens/|^games/.*/pictures/' },
      { path: '^lib/specimens/|^games/.*/pictures/|@napi-rs/canvas' },
    ),
    forbid(
      'no-cycles',
      'Types may refer to each other; code may not.',
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
  ],
  options: {
    // Tests, benchmarks and training are not shipped, and may import what they like.
    exclude:
      '\\.test\\.ts$|^(games|examples)/[^/]+/(tests|bench|tools)/|^games/[^/]+/[^/]+/(tests/|(bench|samples)\\.ts$)',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
