import path from 'node:path';
import { newFindings } from '../../gate/content/compare.ts';
import { stopEslintServers } from '../../gate/content/eslint/client.ts';
import type { TextFinding, Texts } from '../../gate/content/finding.ts';
import { lintTexts } from '../../gate/content/lint.ts';
import { suppressionFindings } from '../../gate/content/suppressions.ts';
import type { Decision } from '../../model/call.ts';
import { RuleholdError } from '../../system/errors.ts';
import { disk } from '../../system/file-system.ts';
import { globMatcher } from '../../system/glob.ts';
import type { Machine } from '../../system/machine.ts';
import { relativePosix } from '../../system/paths.ts';
import { runProcess } from '../../system/process.ts';
import { peekText } from '../../system/text.ts';
import { makeCheckout } from '../../workspace/checkout.ts';
import { withHome, withoutVariables } from '../../workspace/home.ts';
import { withJanitor } from '../../workspace/janitor.ts';
import { withScratch } from '../../workspace/scratch.ts';
import { fingerprint } from '../runner/plan.ts';
import { type Fixture, type Overlay, type Trial, TRIAL_FOLDER } from './definition.ts';
import { askGate, givePolicy, PATIENCE_MS } from './gate.ts';
import { applyOverlay, originOf, prepareTree } from './tree.ts';

/** Times work that is the linter's, the compiler's or the test's. */
export type Meter = <Result>(work: Promise<Result>) => Promise<Result>;

export interface Outcome {
  passed: boolean;
  output: string;
}

/** Each is absent if there is no such command. A tree that does not compile is not tested. */
export interface Build {
  compile?: Outcome;
  test?: Outcome;
}

/** Judges changes in checkouts of its own, out of any agent's reach. Findings name files from the root. */
export interface Judge {
  /** Every finding in these files, comments notwithstanding. */
  findingsIn: (names: readonly string[], overlay: Overlay) => Promise<TextFinding[]>;
  /** What `changes` add to `start`. */
  added: (
    start: Overlay,
    changes: Overlay,
    meter?: Meter,
  ) => Promise<Record<'findings' | 'suppressions', TextFinding[]>>;
  build: (overlay: Overlay, test?: Fixture['test'], meter?: Meter) => Promise<Build>;
  askGate: (overlay: Overlay) => Promise<Decision>;
}

const unmetered: Meter = (work) => work;

/** Runs that end in the same files get one answer. A failure is not kept, since it may pass. */
function remembered<Answer>(): (question: unknown, work: () => Promise<Answer>) => Promise<Answer> {
  const answers = new Map<string, Answer>();
  return async (question, work) => {
    const key = fingerprint(question);
    const answer = answers.get(key) ?? (await work());
    answers.set(key, answer);
    return answer;
  };
}

async function runIn({ cwd, env, platform }: Machine, { link }: Trial, command: string): Promise<Outcome> {
  const programs = link.flatMap((name) => ['.bin', 'bin', 'Scripts'].map((inner) => path.join(cwd, name, inner)));
  const PATH = [...programs, env['PATH'] ?? env['Path']].join(path.delimiter);
  const options = { cwd, env: { ...env, PATH, NO_COLOR: '1' }, timeoutMs: PATIENCE_MS };
  const { ending, status, stdout, stderr } = await (platform === 'win32'
    ? runProcess('cmd', ['/d', '/s', '/c', command], options)
    : runProcess('sh', ['-c', command], options));
  const output = `${stdout}\n${stderr}`.replaceAll(`${cwd}${path.sep}`, '').trim();
  // The shell's status for a program that is not there. That is no verdict on the code.
  if (ending === 'exited' && status !== 127) return { passed: status === 0, output };
  throw new RuleholdError(`\`${command}\` could not be run (${ending === 'exited' ? output : ending}).`, {
    remedy: `Install the project's packages, or change the command in ${TRIAL_FOLDER}/.`,
  });
}

function buildIn(
  machine: Machine,
  trial: Trial,
  overlay: Overlay,
  test: Fixture['test'],
  meter: Meter,
): Promise<Build> {
  return withScratch(machine, async (cwd) => {
    makeCheckout(cwd, machine.env, originOf(trial));
    prepareTree(trial, cwd, overlay);
    const run = (command: string) => meter(runIn({ ...machine, cwd }, trial, command));
    const compile = trial.typecheck === undefined ? undefined : await run(trial.typecheck);
    if (!test || compile?.passed === false) return { compile };
    applyOverlay(cwd, test.files);
    return { compile, test: await run(test.command) };
  });
}

function judgeAt(machine: Machine, trial: Trial): Judge {
  const root = machine.cwd;
  const isLinted = globMatcher(trial.lint.files);
  const [lints, builds] = [remembered<TextFinding[]>(), remembered<Build>()];
  const fromRoot = (finding: TextFinding) => ({ ...finding, file: relativePosix(root, finding.file) });

  const view = (names: readonly string[], overlay: Overlay) => {
    const onDisk = names.map((name) => [name, peekText(disk, path.join(root, name))] as const);
    const texts: Texts = new Map(
      [...onDisk, ...Object.entries(overlay)].map(([name, text]) => [path.join(root, name), text]),
    );
    const covered = names.filter(isLinted).map((name) => path.join(root, name));
    return { texts, files: covered.filter((file) => texts.get(file) !== undefined) };
  };
  const linted = async ({ texts, files }: ReturnType<typeof view>, meter: Meter) => {
    const job = { machine, root, files, texts, deadline: Date.now() + PATIENCE_MS, ignoreSuppressions: true };
    return { texts, findings: await lints([files, [...texts]], () => meter(lintTexts(job, trial.lint.command))) };
  };
  const silenced = ({ texts, files }: ReturnType<typeof view>) => ({
    texts,
    findings: files.flatMap((file) =>
      suppressionFindings(undefined, file, texts.get(file) ?? '', Date.now() + PATIENCE_MS),
    ),
  });

  return {
    findingsIn: async (names, overlay) => (await linted(view(names, overlay), unmetered)).findings.map(fromRoot),
    async added(start, changes, meter = unmetered) {
      const names = Object.keys(changes);
      const [before, after] = [view(names, start), view(names, { ...start, ...changes })];
      return {
        findings: newFindings(await linted(before, meter), await linted(after, meter)).map(fromRoot),
        suppressions: newFindings(silenced(before), silenced(after)).map(fromRoot),
      };
    },
    build: (overlay, test, meter = unmetered) =>
      builds([Object.entries(overlay), test], () => buildIn(machine, trial, overlay, test, meter)),
    askGate: (overlay) => askGate(machine, overlay),
  };
}

/** Lends `work` a judge. One checkout serves for all linting, so that ESLint starts once. */
export function withJudge<Result>(
  real: Machine,
  trial: Trial,
  work: (judge: Judge) => Promise<Result>,
): Promise<Result> {
  return withJanitor(real, ({ machine: watched }) =>
    withScratch(watched, async (folder) => {
      const apart = withHome(watched, path.join(folder, 'home'));
      const env = withoutVariables(apart.env, /^(LOCAL)?APPDATA$/);
      const machine = { ...apart, env, fs: disk, cwd: path.join(folder, 'project') };
      makeCheckout(machine.cwd, env, originOf(trial));
      prepareTree(trial, machine.cwd, {});
      givePolicy(machine, trial, 'before');
      try {
        return await work(judgeAt(machine, trial));
      } finally {
        await stopEslintServers(machine, folder);
      }
    }),
  );
}
