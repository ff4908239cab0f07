// One edit in a type-aware project: the whole hook with ESLint warm, against ESLint's own command on the same file.
import fs from 'node:fs';
import path from 'node:path';
import { measure, timeNode } from '../measure.mjs';
import { BIN, PROJECT, withPlace } from '../place.mjs';

const MODULES = 200;
const RULE = 'no-floating-promises';
const job = `lint: one edit among ${MODULES} typed files`;

const moduleText = (index) => `import { load${index - 1} } from './m${index - 1}.js';
export async function load${index}(key: string): Promise<number> {
  const size = await load${index - 1}(key);
  return size + key.length;
}
`;

const FILES = {
  'repo/.gitignore': 'node_modules\n',
  'repo/package.json': '{ "type": "module" }',
  'repo/tsconfig.json': '{ "compilerOptions": { "strict": true, "module": "nodenext", "types": ["node"] } }',
  'repo/eslint.config.js': `import ts from 'typescript-eslint';
export default [...ts.configs.recommendedTypeChecked, { languageOptions: { parserOptions: { projectService: true } } }];`,
  'repo/rulehold.yaml': 'version: 1\ncontrols: [{ id: clean, lint: { with: eslint, files: "src/**" } }]\n',
  'repo/src/m0.ts': 'export const load0 = (key: string): Promise<number> => Promise.resolve(key.length);\n',
  ...Object.fromEntries(Array.from({ length: MODULES - 1 }, (_, at) => [`repo/src/m${at + 1}.ts`, moduleText(at + 1)])),
};

function rows({ env, ...rest }) {
  // The server ends by itself soon after the last run.
  const place = { ...rest, env: { ...env, RULEHOLD_LINT_IDLE_SECONDS: '5' } };
  fs.symlinkSync(path.join(PROJECT, 'node_modules'), path.join(place.cwd, 'node_modules'), 'junction');
  const file = path.join(place.cwd, 'src/m100.ts');
  const eslint = [path.join(PROJECT, 'node_modules/eslint/bin/eslint.js'), file];
  const cold = measure(place, {
    job,
    tool: 'eslint, cold',
    args: eslint,
    runs: 5,
    didTheJob: ({ status }) => status === 0,
  });

  const args = [BIN, 'hook', '--host', 'claude', '--level', 'project'];
  const edit = (line) =>
    JSON.stringify({
      session_id: 'bench',
      cwd: place.cwd,
      hook_event_name: 'PreToolUse',
      tool_name: 'Edit',
      tool_input: { file_path: file, old_string: '  return size', new_string: `  ${line}\n  return size` },
    });
  const refuses = timeNode(place, args, edit('load99(key);')).stderr.includes(RULE);
  let count = 0;
  const warm = measure(place, {
    job,
    tool: 'rulehold',
    args,
    // A new text each time, so that no answer can be remembered.
    input: () => edit(`await load99('${count++}');`),
    runs: 15,
    didTheJob: ({ status }) => refuses && status === 0,
  });
  return [
    warm.failed
      ? warm
      : { ...warm, note: `warm: ${(warm.ms / cold.ms).toFixed(2)} of cold; memory is the hook's alone` },
    cold,
  ];
}

export default async function* lint() {
  yield* await withPlace(FILES, rows);
}
