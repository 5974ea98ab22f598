// Folders of the main process, highest first. A folder may import only the ones after it.
const layers = [
  'app',
  'cli',
  'api',
  'demo',
  'triggers',
  'runs',
  'planning',
  'adcm-plugins',
  'internal-scripts',
  'ansible',
  'access',
  'topology',
  'bundles',
  'formats',
  'store',
  'platform',
]
const testCode = '\\.test\\.ts$|/testing/'

module.exports = {
  forbidden: [
    ...layers.slice(1).map((layer, index) => ({
      name: `${layer}-imports-down`,
      severity: 'error',
      from: { path: `^electron/${layer}/`, pathNot: testCode },
      to: { path: `^electron/(${layers.slice(0, index + 1).join('|')})/` },
    })),
    {
      name: 'renderer-imports-only-shared',
      severity: 'error',
      from: { path: '^renderer/' },
      to: { path: '^(electron|e2e|scripts)/' },
    },
    {
      name: 'shared-imports-nothing-of-ours',
      severity: 'error',
      from: { path: '^shared/' },
      to: { path: '^(electron|renderer|e2e|scripts)/' },
    },
    {
      name: 'main-never-imports-renderer',
      severity: 'error',
      from: { path: '^electron/' },
      to: { path: '^renderer/' },
    },
    {
      name: 'product-never-imports-test-code',
      severity: 'error',
      from: { path: '^(electron|renderer|shared)/', pathNot: testCode },
      to: { path: `^e2e/|${testCode}` },
    },
    {
      name: 'only-app-imports-electron',
      severity: 'error',
      from: { path: '^(electron|renderer|shared)/', pathNot: '^electron/app/' },
      to: { path: 'node_modules/electron/' },
    },
  ],
  options: { parser: 'swc', exclude: '\\.test\\.ts$', doNotFollow: { path: 'node_modules' } },
}
