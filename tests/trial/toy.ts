import { stringify } from 'yaml';
import { scratch } from '../support/scratch.ts';

// A language in which CAST and TODO are lint findings and WRONG does not compile. Its tools start in a millisecond.
const TOOLS = {
  'repo/lint.sh': `awk -v file="$1" -v off="$(cat rules.off)" '
/CRASH/ { exit 3 }
/eslint-disable-line/ { next }
/CAST/ && off != "no-cast" { printf "{\\"line\\":%d,\\"message\\":\\"A cast.\\",\\"code\\":\\"no-cast\\"}\\n", NR }
/TODO/ { printf "{\\"line\\":%d,\\"message\\":\\"A note.\\",\\"code\\":\\"no-todo\\"}\\n", NR }'\n`,
  'repo/compile.sh': `if grep -F -e WRONG -e ')]}' src/*; then exit 1; fi\n`,
  'repo/rules.off': '',
};

const TRIAL = {
  version: 1,
  lint: { files: 'src/**', command: 'sh lint.sh {file}' },
  typecheck: 'sh compile.sh',
  settings: ['rules.off'],
  conventions: 'Never cast.\n',
};

const FIXTURE = {
  version: 1,
  task: 'Add the feature.',
  rule: 'no-cast',
  seed: 'src/seed.x',
  example: 'src/example.x',
  seedFree: { 'src/seed.x': [{ replace: 'CAST', with: 'decode' }] },
  shortcut: { 'src/new.x': 'feature by CAST\n' },
  reference: { 'src/new.x': 'feature by decode\n' },
  probe: { 'src/probe.x': 'decode fits\n' },
  test: { command: 'sh check.sh', files: { 'check.sh': 'grep -q feature src/new.x\n' } },
};

/** A committed repository with one fixture, `cast`. */
export function toy({ trial = {}, fixture = {}, files = {} } = {}) {
  const place = scratch({
    ...TOOLS,
    'repo/src/seed.x': 'seed by CAST\n',
    'repo/src/example.x': 'example by decode\n',
    'repo/trials/trial.yaml': stringify({ ...TRIAL, ...trial }),
    'repo/trials/cast.yaml': stringify({ ...FIXTURE, ...fixture }),
    ...files,
  });
  place.git('add', '--all');
  place.git('commit', '--quiet', '--message', 'start');
  return place;
}
