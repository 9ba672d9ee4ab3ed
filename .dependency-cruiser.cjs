const TEST = '\\.test\\.ts$';

module.exports = {
  forbidden: [
    {
      name: 'services-meet-on-the-bus',
      comment: 'A service imports contracts/ and services/runtime/, never another service. The CLI may.',
      severity: 'error',
      from: { path: '^services/([^/]+)/', pathNot: '^services/cli/' },
      to: { path: '^services/', pathNot: '^services/($1|runtime)/' },
    },
    {
      name: 'contracts-do-no-io',
      comment: 'contracts/ imports only itself and zod.',
      severity: 'error',
      from: { path: '^contracts/' },
      to: { pathNot: '^contracts/|node_modules/zod/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    exclude: TEST,
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
