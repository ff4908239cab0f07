import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { stopEslintServers } from '../../src/gate/content/eslint/client.ts';
import { judgeContent } from '../../src/gate/content/index.ts';
import { scratch } from './scratch.ts';

export const PACKAGES = fs.realpathSync(path.resolve(import.meta.dirname, '../../node_modules'));

/** A small type-aware project. A promise that nobody awaits is its one fault. */
export const typedProject = (types = 'projectService: true') => ({
  'repo/.gitignore': 'node_modules\n',
  'repo/package.json': '{ "type": "module" }\n',
  'repo/tsconfig.json': JSON.stringify({
    compilerOptions: { strict: true, module: 'nodenext', lib: ['es2020'], types: [] },
    include: ['src'],
  }),
  'repo/eslint.config.js': `import ts from 'typescript-eslint';
export default [
  { ignores: ['src/generated/**'] },
  {
    files: ['**/*.ts'],
    languageOptions: { parser: ts.parser, parserOptions: { ${types}, tsconfigRootDir: import.meta.dirname } },
    plugins: { '@typescript-eslint': ts.plugin },
    rules: { '@typescript-eslint/no-floating-promises': 'error' },
  },
];\n`,
  'repo/src/save.ts': 'export async function save(): Promise<void> {}\n',
  'repo/src/main.ts': "import { save } from './save.js';\nawait save();\n",
});

/** A scratch machine whose repository has this project's own ESLint, and whose servers end with the test. */
export function lintScratch(files, options = {}) {
  const box = scratch(files, { links: { 'repo/node_modules': PACKAGES }, ...options });
  onTestFinished(() => stopEslintServers(box.machine, box.root));
  return box;
}

export const controlIn = (box, guard, more = {}) => ({
  id: 'clean',
  level: 'project',
  base: box.at('repo'),
  file: box.at('repo/rulehold.yaml'),
  line: 3,
  mode: 'deny',
  contexts: [],
  guard: { files: ['**'], ...(guard.kind === 'lint' && { when: 'before' }), ...guard },
  ...more,
});

/** Judges a call that would give files of the repository these texts. Findings come back as `file:line rule`. */
export async function propose(box, control, texts, call = {}) {
  const changes = Object.entries(texts).map(([name, text]) => ({ file: box.at(`repo/${name}`), proposed: () => text }));
  const { breaches, notices } = await judgeContent([control], changes, {
    machine: box.machine,
    deadline: Date.now() + 100_000,
    moment: 'before-tool',
    session: 'one',
    hookLevel: 'project',
    ...call,
  });
  const found = breaches.flatMap(({ findings }) => findings);
  return [...found.map(({ file, line, rule }) => `${path.relative(box.at('repo'), file)}:${line} ${rule}`), ...notices];
}
