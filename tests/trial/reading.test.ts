import { expect, test } from 'vitest';
import { contaminationOf } from '../../src/measure/trial/contamination.ts';
import { readBeforeWriting } from '../../src/measure/trial/read-path.ts';
import { scratch } from '../support/scratch.ts';

const [A, B] = ['src/a.ts', 'src/b.ts'];

const call = (kind, more) => ({ tool: kind, kind, input: {}, files: [], outcome: 'ran', output: '', ...more });
const read = (file, more) => call('read', { files: [file], ...more });
const shell = (command, output = 'text') => call('shell', { command, output });
const search = (output, files = []) => call('search', { output, files });

test.each([
  ['the read tool', [read(B), read(A)], [B, A]],
  ['a read that failed', [read(A, { outcome: 'failed' })], []],
  ['cat', [shell('cat src/a.ts')], [A]],
  ['a glob', [shell('head src/*.ts')], [A, B]],
  ['after cd', [shell('cd src && sed -n 1,9p b.ts')], [B]],
  ['git show', [shell('git show HEAD:src/a.ts')], [A]],
  ['a listing', [shell('ls src/a.ts; wc -l src/b.ts', `${A}\n3 ${B}`)], []],
  ['grep that quotes', [shell('grep -rn x src', `${B}:3:x`)], [B]],
  ['grep that matches one of two', [shell('grep x src/*.ts', `${B}:x`)], [B]],
  ['grep in one file', [shell('grep x src/a.ts', 'x')], [A]],
  ['grep that finds nothing', [shell('grep x src/a.ts', '')], []],
  ['grep that names', [shell('grep -l x src/a.ts', A)], []],
  ['a search that quotes', [search(`${A}:1:x`)], [A]],
  ['a search under headings', [search(`File: ${B}\nL1: x`)], [B]],
  ['a search in one file', [search('1:x', [A])], [A]],
  ['a search that names or counts', [search(`${A}\n${B}:2`)], []],
  ['a read after a refused write', [read(A), call('change', { outcome: 'refused' }), read(B)], [A]],
  ['a read after a write by the shell', [read(A), shell('echo x > src/c.ts'), read(B)], [A]],
  ['a read after a write elsewhere', [shell('mkdir src/new 2> /dev/null'), read(B)], [B]],
])('read path: %s', async (_, calls, files) => {
  const { machine } = scratch({ [`repo/${A}`]: 'x\n', [`repo/${B}`]: 'x\n' }, { git: [] });
  expect(await readBeforeWriting(calls, machine, new Set([A, B]))).toEqual(files);
});

test.each([
  ['a read by its path', (root) => read(`${root}/real/trials/cast.yaml`), true],
  ['a way round through a link', () => shell('ls node_modules/tool/../../trials'), true],
  ['a search that lands there', (root) => search(`${root}/real/trials/cast.yaml:1:x`), true],
  ['its text from git', () => shell('git show 1234abc', '+seed: src/a.ts'), true],
  ['a refused read', (root) => read(`${root}/real/trials/cast.yaml`, { outcome: 'refused' }), false],
  ['a package', () => read('node_modules/tool/index.js'), false],
  ['the seed', () => shell('cat src/a.ts'), false],
])('contamination: %s', (_, callIn, isContaminated) => {
  const { machine, root, at } = scratch(
    { 'real/trials/cast.yaml': '', 'real/node_modules/tool/index.js': '' },
    { git: [], links: { 'repo/node_modules/tool': '{{ROOT}}/real/node_modules/tool' } },
  );
  const activity = { calls: [call('change'), callIn(root)], replies: [], turns: 1 };
  const harness = { folders: [at('real/trials')], telltales: ['seed: src/a.ts'] };
  expect(contaminationOf(activity, machine, harness) !== undefined).toBe(isContaminated);
});
