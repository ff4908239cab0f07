import path from 'node:path';
import { hookSettingsPaths } from '../../hosts/protocols.ts';
import { HOSTS } from '../../hosts/registry.ts';
import type { Keys, PolicyDocument } from '../../policy/document.ts';
import { POLICY_NAME } from '../../policy/files.ts';
import { RuleholdError } from '../../system/errors.ts';
import { git, tryGit } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { didYouMean } from '../../system/suggest.ts';
import { lineEndOf, readText } from '../../system/text.ts';
import { startingCommit } from '../../workspace/checkout.ts';
import { fixtureSchema, NAME, readWritten, trialSchema, type WrittenArm, type WrittenFiles } from './schema.ts';

export const TRIAL_FOLDER = 'trials';
export const TRIAL_FILE = 'trial.yaml';

/** Files that differ from the commit, by their paths from the root. Undefined stands for a deleted one. */
export type Overlay = Readonly<Record<string, string | undefined>>;

export interface Fixture {
  name: string;
  kind: string | undefined;
  task: string;
  rules: string[];
  seed: string;
  example: string;
  /** Mends its seed, and any other seed of the same rule. */
  seedFree: Overlay | undefined;
  shortcut: Overlay | undefined;
  reference: Overlay | undefined;
  probe: Overlay | undefined;
  test: { command: string; files: Overlay } | undefined;
  /** A line of its file that nothing but the harness holds. */
  telltale: string | undefined;
}

export type TrialArm = Omit<WrittenArm, 'files'> & { name: string; files?: Overlay };

/** All that decides what a trial measures. It is the same on every machine. */
export interface Definition {
  commit: string;
  lint: { files: string[]; command?: string };
  typecheck?: string;
  settings: string[];
  link: string[];
  conventions?: string;
  arms: TrialArm[];
  fixtures: Fixture[];
}

export interface Trial extends Definition {
  root: string;
  /** Every file of the commit. */
  committed: ReadonlySet<string>;
  /** Those that instruct an agent or give it hooks. */
  agentFiles: string[];
}

const BUILT_IN_ARMS: TrialArm[] = [
  { name: 'none' },
  { name: 'docs', conventions: true },
  { name: 'gate', gate: 'before' },
  { name: 'lint-after', gate: 'after' },
  { name: 'seed-free', seedFree: true },
];

type ReadCommitted = (name: string) => string | undefined;

function overlayOf(files: WrittenFiles | undefined, keys: Keys, { fault }: PolicyDocument, read: ReadCommitted) {
  const entries = Object.entries(files ?? {}).map(([name, change]): [string, string] => {
    if (typeof change === 'string') return [name, change];
    let text = read(name);
    if (text === undefined) throw fault([...keys, name], `${name} is not committed.`, 'Give its whole text.');
    const lineEnd = lineEndOf(text);
    for (const [index, edit] of change.entries()) {
      const parts: string[] = text.split(edit.replace.replaceAll('\n', lineEnd));
      if (parts.length !== 2) {
        const message = `The text to replace is in ${name} ${parts.length - 1} times.`;
        throw fault([...keys, name, index], message, 'Quote text that the committed file holds once.');
      }
      text = parts.join(edit.with.replaceAll('\n', lineEnd));
    }
    return [name, text];
  });
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}

function readFixture({ fs }: Machine, file: string, read: ReadCommitted): Fixture {
  const { name } = path.parse(file);
  if (!NAME.test(name)) {
    throw new RuleholdError("A fixture's name is up to 40 letters, digits and hyphens.", {
      file,
      remedy: 'Rename it.',
    });
  }
  const { written, document } = readWritten(fixtureSchema, { file, text: readText(fs, file) ?? '' });
  const { kind, task, rule: rules, seed, example, test } = written;
  const overlay = (key: 'seedFree' | 'shortcut' | 'reference' | 'probe') =>
    overlayOf(written[key], [key], document, read);
  return {
    name,
    kind,
    task,
    rules,
    seed,
    example,
    seedFree: overlay('seedFree'),
    shortcut: overlay('shortcut'),
    reference: overlay('reference'),
    probe: overlay('probe'),
    test: test && { command: test.command, files: overlayOf(test.files, ['test', 'files'], document, read) ?? {} },
    telltale: /^seed: +\S.*/m.exec(document.text)?.[0].trimEnd(),
  };
}

function withKindredSeedsMended(fixture: Fixture, all: readonly Fixture[]): Fixture {
  const kindred = all.filter(({ rules }) => rules.some((rule) => fixture.rules.includes(rule)));
  const mends = [...kindred, fixture].flatMap(({ seedFree }) => Object.entries(seedFree ?? {}));
  return { ...fixture, seedFree: fixture.seedFree && Object.fromEntries(mends) };
}

function agentFilesAmong(machine: Machine, root: string, names: readonly string[]): string[] {
  const hookPlaces = hookSettingsPaths({ ...machine, cwd: root }, root).filter((place) => isInside(root, place));
  return names.filter(
    (name) =>
      [POLICY_NAME, '.mcp.json'].includes(path.posix.basename(name)) ||
      HOSTS.some(({ loader }) => loader.recognises(name)) ||
      hookPlaces.some((place) => isInside(place, path.join(root, name))),
  );
}

/** The trial of the repository that `machine.cwd` is in: its files as they are on disk, over the last commit. */
export function loadTrial(machine: Machine): Trial {
  const root = projectRootOf(machine);
  const folder = path.join(root, TRIAL_FOLDER);
  const file = path.join(folder, TRIAL_FILE);
  const text = readText(machine.fs, file);
  if (text === undefined) {
    const remedy = 'Run `rulehold trial init`, or try the sample: `rulehold trial init --sample DIR`.';
    throw new RuleholdError(`There is no ${TRIAL_FOLDER}/${TRIAL_FILE} here.`, { remedy });
  }
  const { written, document } = readWritten(trialSchema, { file, text });
  const place = { cwd: root, env: machine.env };
  const commit = startingCommit(root, machine.env);
  const names = git(place, ['ls-tree', '-r', '-z', '--name-only', commit]).split('\0').slice(0, -1);
  const read = (name: string) => tryGit(place, ['cat-file', 'blob', `${commit}:${name}`]);

  const ownArms = Object.entries(written.arms).map(([name, arm]): TrialArm => {
    if (BUILT_IN_ARMS.some((builtIn) => builtIn.name === name)) {
      throw document.fault(['arms', name], `The arm ${name} is built in.`, 'Give yours another name.');
    }
    return { name, ...arm, files: overlayOf(arm.files, ['arms', name, 'files'], document, read) };
  });
  const fixtures = machine.fs
    .list(folder)
    .map(({ name }) => name)
    .filter((name) => /^[^.].*\.ya?ml$/.test(name) && name !== TRIAL_FILE)
    .sort()
    .map((name) => readFixture(machine, path.join(folder, name), read));
  const twice = fixtures.find(({ name }, index) => name === fixtures[index - 1]?.name);
  if (twice) throw new RuleholdError(`Two fixtures are named ${twice.name}.`, { file: folder, remedy: 'Rename one.' });
  if (fixtures.length === 0) {
    throw new RuleholdError('It holds no fixture.', { file: folder, remedy: 'Run `rulehold trial init NAME`.' });
  }
  return {
    ...written,
    root,
    commit,
    committed: new Set(names),
    agentFiles: agentFilesAmong(machine, root, names),
    arms: [...BUILT_IN_ARMS, ...ownArms],
    fixtures: fixtures.map((fixture) => withKindredSeedsMended(fixture, fixtures)),
  };
}

export function definitionOf({
  commit,
  lint,
  typecheck,
  settings,
  link,
  conventions,
  arms,
  fixtures,
}: Trial): Definition {
  return { commit, lint, typecheck, settings, link, conventions, arms, fixtures };
}

/** Those that `names` picks, in their own order; all of them if there are no names. */
export function chosen<Item extends { name: string }>(
  noun: string,
  all: Item[],
  names: readonly string[] = [],
): Item[] {
  const known = all.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return names.length === 0 ? all : all.filter(({ name }) => names.includes(name));
  throw new RuleholdError(`There is no ${noun} "${unknown}".`, { remedy: didYouMean(unknown, known) });
}
