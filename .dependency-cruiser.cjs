// Each folder may import only from those before it.
const FOLDERS = [
  'system',
  'model',
  'markdown',
  'shell',
  'workspace',
  'hosts',
  'policy',
  'stack',
  'messages',
  'gate',
  'audit',
  'measure',
  'checks',
  'answers',
  'move',
  'report',
  'page',
  'ui',
  'commands',
  'cli',
];

const oneWay = FOLDERS.slice(0, -1).map((folder, index) => ({
  name: `${folder}-imports-upward`,
  severity: 'error',
  from: { path: `^src/${folder}/` },
  to: { path: `^src/(${FOLDERS.slice(index + 1).join('|')})/` },
}));

module.exports = {
  forbidden: [
    ...oneWay,
    {
      // The page runs in a browser, and the rest in Node.
      name: 'page-imports-code',
      severity: 'error',
      from: { path: '^src/page/' },
      to: { path: '^src/(?!page/)', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'cycle',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
