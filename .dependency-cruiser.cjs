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
  'gate',
  'audit',
  'measure',
  'checks',
  'answers',
  'move',
  'report',
  'page',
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
      name: 'cycle',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
