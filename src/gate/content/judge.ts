import path from 'node:path';
import type { Control } from '../../model/control.ts';
import type { FileEdit } from '../../system/edits.ts';
import { describeError, RuleholdError } from '../../system/errors.ts';
import type { Machine } from '../../system/machine.ts';
import { gitRootOf } from '../../system/repository.ts';
import { splitLines } from '../../system/text.ts';
import { groupBy, memoize } from '../../system/values.ts';
import { type Linted, newFindings } from './compare.ts';
import type { TextFinding, Texts } from './finding.ts';
import { contentFindings } from './patterns.ts';
import { landingPath, scopeOf } from './scope.ts';
import { suppressionFindings } from './suppressions.ts';

export interface Breach {
  control: Control;
  /** Never empty. `source` is the offending line, which may hold a secret: keep it out of logs. */
  findings: (TextFinding & { source: string })[];
}

export interface Judgement {
  breaches: Breach[];
  /** For the person, never for the agent: what was not checked, and how to mend that. */
  notices: string[];
}

export interface Judging {
  machine: Machine;
  /** In milliseconds, as `Date.now()` counts. */
  deadline: number;
  /** Whether a linter may run the code of the repository at `root`. */
  isTrusted: (root: string) => boolean;
}

type Search = (files: string[], texts: Texts) => Promise<TextFinding[]>;

/** One change, as a control sees it. */
interface Change {
  /** The changed files that the control covers. */
  files: string[];
  before: Texts;
  after: Texts;
}

async function findNew({ files, before, after }: Change, search: Search): Promise<TextFinding[]> {
  const searched = async (texts: Texts): Promise<Linted> => {
    const present = files.filter((file) => texts.get(file) !== undefined);
    return { texts, findings: present.length === 0 ? [] : await search(present, texts) };
  };
  const proposed = await searched(after);
  // Most changes are clean, and then the old text need not be linted at all.
  return proposed.findings.length === 0 ? [] : newFindings(await searched(before), proposed);
}

const eachFile =
  (find: (file: string, text: string) => TextFinding[] | Promise<TextFinding[]>): Search =>
  async (files, texts) =>
    (await Promise.all(files.map(async (file) => find(file, texts.get(file) ?? '')))).flat();

/** The first untrusted repository whose code linting `file` would run: the policy's, or one nested in it. */
function untrustedRootOf({ base }: Control, file: string, { machine, isTrusted }: Judging): string | undefined {
  const own = gitRootOf(machine.fs, base) ?? base;
  return [own, gitRootOf(machine.fs, path.dirname(file)) ?? own].find((root) => !isTrusted(root));
}

function trustNotice({ id, level }: Control, root: string): string {
  const outcome = level === 'project' ? 'was skipped' : 'refuses the files that it covers';
  return `Control ${id} ${outcome}: its linter would run code from ${root}. To allow that, run \`rulehold trust\` there.`;
}

/**
 * Without trust, a repository's own lint control is skipped: its author asked for it, and the person has not agreed.
 * The person's or the organisation's control is not the repository's to escape, so it refuses.
 */
function notLinted({ level }: Control, files: readonly string[]): TextFinding[] {
  const message = 'It cannot be linted until a person allows the linter to run in this repository. Ask them.';
  return level === 'project' ? [] : files.map((file) => ({ file, line: 1, column: 1, rule: 'not-linted', message }));
}

async function findingsOf(control: Control, change: Change, judging: Judging, notices: string[]) {
  const { machine, deadline } = judging;
  const { guard } = control;
  if (guard.kind === 'content') {
    return findNew(
      change,
      eachFile((file, text) => contentFindings(guard, file, text, deadline)),
    );
  }
  if (guard.kind !== 'lint') return [];
  const comments = eachFile((file, text) => suppressionFindings(guard.suppressions, file, text, deadline));
  const suppressions = await findNew(change, comments);
  const byRoot = groupBy(change.files, (file) => untrustedRootOf(control, file, judging));
  const refusals: TextFinding[] = [];
  for (const [untrusted, files] of byRoot) {
    const present = files.filter((file) => change.after.get(file) !== undefined);
    if (untrusted === undefined || present.length === 0) continue;
    notices.push(trustNotice(control, untrusted));
    refusals.push(...notLinted(control, present));
  }
  const trusted = { ...change, files: byRoot.get(undefined) ?? [] };
  const { lintTexts } = await import('./lint.ts');
  const root = machine.fs.realPath(control.base) ?? control.base;
  const linter: Search = (files, texts) => lintTexts({ machine, root, deadline, files, texts }, guard.command);
  return [...suppressions, ...refusals, ...(await findNew(trusted, linter))];
}

function inControl(error: unknown, { id, file, line }: Control): unknown {
  if (!(error instanceof RuleholdError)) return error;
  return new RuleholdError(`Control ${id} could not be checked. ${describeError(error)}`, { file, line, cause: error });
}

/**
 * What a set of edits newly breaks, among the content and lint controls. An edit that changes nothing still tells the
 * linter what that file holds. A control that cannot be checked throws, unless it only logs.
 */
export async function judgeEdits(
  controls: readonly Control[],
  edits: readonly FileEdit[],
  judging: Judging,
): Promise<Judgement> {
  const landed = memoize((file: string) => landingPath(judging.machine.fs, file));
  const before = new Map(edits.map((edit) => [landed(edit.file), edit.before]));
  const after = new Map(edits.map((edit) => [landed(edit.file), edit.after]));
  const changed = edits.filter((edit) => edit.before !== edit.after).map(({ file }) => file);
  const linesOf = memoize((file: string) => splitLines(after.get(file) ?? ''));

  const judgement: Judgement = { breaches: [], notices: [] };
  for (const control of controls) {
    const files = [...new Set(changed.filter(scopeOf(control, judging.machine)).map(landed))];
    if (files.length === 0) continue;
    try {
      const found = await findingsOf(control, { files, before, after }, judging, judgement.notices);
      const findings = found
        .sort((one, other) => files.indexOf(one.file) - files.indexOf(other.file) || one.line - other.line)
        .map((finding) => ({ ...finding, source: linesOf(finding.file)[finding.line - 1]?.trim() ?? '' }));
      if (findings.length > 0) judgement.breaches.push({ control, findings });
    } catch (error) {
      if (control.mode !== 'log') throw inControl(error, control);
      judgement.notices.push(describeError(inControl(error, control)));
    }
  }
  return judgement;
}
