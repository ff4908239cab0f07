import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { type FileEdit, planEdit } from '../../system/edits.ts';
import { RuleholdError, writeFailure } from '../../system/errors.ts';
import { disk } from '../../system/file-system.ts';
import { installedPath } from '../../system/installation.ts';
import type { Machine } from '../../system/machine.ts';
import { readText } from '../../system/text.ts';
import { makeCheckout } from '../../workspace/checkout.ts';
import { TRIAL_FILE, TRIAL_FOLDER } from './definition.ts';
import { NAME } from './schema.ts';

const SAMPLE_PACKAGES = ['eslint', 'typescript', 'typescript-eslint'];

const ASK_FOR_COMPILER =
  '# Two of the five checks need a command that fails if the code does not compile.\n# typecheck: make';

const shipped = ({ fs: files }: Machine, ...names: string[]): string =>
  readText(files, installedPath('examples', 'trial', ...names))?.replaceAll('\r\n', '\n') ?? '';

/** The linter and compiler that the repository's own files suggest, as YAML, and the ending of its source files. */
function toolsOf({ fs: files }: Machine, root: string): { ending: string; settings: string[] } {
  const has = (name: string) => files.stat(path.join(root, name)) !== undefined;
  const folder = has('src') ? 'src/' : '';
  if (has('package.json') || has('tsconfig.json')) {
    const lint = `# Linted by the project's own ESLint.\nlint:\n  files: '${folder}**/*.{ts,tsx,js,jsx}'`;
    return has('tsconfig.json')
      ? { ending: 'ts', settings: [lint, 'typecheck: tsc --noEmit'] }
      : { ending: 'js', settings: [lint, ASK_FOR_COMPILER] };
  }
  if (['pyproject.toml', 'ruff.toml', 'setup.py'].some(has)) {
    const settings = [
      `lint:\n  files: '${folder}**/*.py'\n  command: ruff check --no-fix --output-format json --stdin-filename {file} -`,
      `typecheck: mypy ${folder || '.'}`,
      `settings: ['**/pyproject.toml', '**/ruff.toml', '**/mypy.ini']`,
      'link: [.venv]',
    ];
    return { ending: 'py', settings };
  }
  const lint = `lint:\n  files: '${folder}**'\n  # Any linter but ESLint needs a command. docs/lint.md says what it must print.\n  # command: my-linter {file}`;
  return { ending: 'ext', settings: [lint, ASK_FOR_COMPILER] };
}

/** A blank fixture, and the trial's settings if there are none yet. */
export function planScaffold(machine: Machine, root: string, name: string): FileEdit[] {
  if (!NAME.test(name) || `${name}.yaml` === TRIAL_FILE) {
    throw new RuleholdError(`"${name}" cannot name a fixture.`, { remedy: 'Use a short name such as unchecked-cast.' });
  }
  const [settings, file] = [path.join(root, TRIAL_FOLDER, TRIAL_FILE), path.join(root, TRIAL_FOLDER, `${name}.yaml`)];
  if (machine.fs.stat(file)) throw new RuleholdError('It exists already.', { file, remedy: 'Name another fixture.' });
  const tools = toolsOf(machine, root);
  const trialText = shipped(machine, 'blank', TRIAL_FILE).replace('# SETTINGS', tools.settings.join('\n'));
  return [
    planEdit(machine.fs, settings, (before) => before ?? trialText),
    planEdit(machine.fs, file, () => shipped(machine, 'blank', 'fixture.yaml').replace(/\.ts\b/g, `.${tools.ending}`)),
  ];
}

/** The sample repository and its fixtures, by their paths. */
export function sampleFiles(machine: Machine): Record<string, string> {
  const names = machine.fs.list(installedPath('examples', 'trial', TRIAL_FOLDER)).map(({ name }) => name);
  const fixtures = names.sort().map((name) => [`${TRIAL_FOLDER}/${name}`, shipped(machine, TRIAL_FOLDER, name)]);
  return { ...parse(shipped(machine, 'repository.yaml')), ...Object.fromEntries(fixtures) };
}

export function requireEmpty({ fs: files }: Machine, folder: string): void {
  const kind = files.stat(folder)?.kind;
  if (kind === undefined || (kind === 'folder' && files.list(folder).length === 0)) return;
  throw new RuleholdError('It is not an empty folder.', { file: folder, remedy: 'Name a new one.' });
}

/** Commits the sample in `folder`. True if it could borrow its packages from rulehold, as from a clone it can. */
export function layOutSample(machine: Machine, folder: string): boolean {
  requireEmpty(machine, folder);
  try {
    makeCheckout(folder, machine.env, { files: sampleFiles(machine) });
  } catch (error) {
    // Half a sample would keep the command from being run again.
    for (const { name } of disk.list(folder)) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
    throw error instanceof RuleholdError ? error : writeFailure(folder, 'The sample could not be written', error);
  }
  const packages = installedPath('node_modules');
  if (!SAMPLE_PACKAGES.every((name) => machine.fs.stat(path.join(packages, name)))) return false;
  fs.symlinkSync(packages, path.join(folder, 'node_modules'), 'junction');
  return true;
}
