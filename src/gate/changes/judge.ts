import type { Control } from '../../model/control.ts';
import type { FileEdit } from '../../system/edits.ts';
import type { GitPlace } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { areaOf } from '../area.ts';
import { type Breach, type Judgement, type Judging, judgeEdits } from '../content/judge.ts';
import { landingPath, scopeOf } from '../content/scope.ts';
import { type Difference, textsOf } from './versions.ts';

export interface ChangeSet {
  place: GitPlace;
  differences: Difference[];
  /** Files that did not change, but that the linter must not take from the disk. */
  context?: Difference[];
}

// What a type-aware linter may read while it lints another file.
const GIVES_TYPES = /\.(?:[cm]?[jt]sx?|json|vue|svelte|astro)$/;

/** Whether any of these controls forbids writing a file. */
export function writeScopeOf(controls: readonly Control[], machine: Machine): (file: string) => boolean {
  const scopes = controls.flatMap(({ guard, base }) =>
    guard.kind === 'write' ? guard.paths.map((written) => areaOf(machine, base, written).covers) : [],
  );
  return (file) => scopes.some((covers) => covers(file));
}

/** Whether any of these controls needs a file's text. */
export function textScopeOf(controls: readonly Control[], machine: Machine): (file: string) => boolean {
  const scopes = controls.map((control) => scopeOf(control, machine));
  const usesTypes = controls.some(({ guard }) => guard.kind === 'lint' && guard.command === undefined);
  return (file) => (usesTypes && GIVES_TYPES.test(file)) || scopes.some((covers) => covers(file));
}

function describeWrite({ before, after }: Difference): string {
  if (before === undefined) return 'It was added.';
  return after === undefined ? 'It was deleted.' : 'It was changed.';
}

function writeBreaches(control: Control, differences: readonly Difference[], machine: Machine): Breach[] {
  const covers = writeScopeOf([control], machine);
  const findings = differences
    .filter(({ file }) => covers(file))
    .map((change) => ({
      file: change.file,
      line: 1,
      column: 1,
      rule: 'write',
      message: describeWrite(change),
      source: '',
    }));
  return findings.length === 0 ? [] : [{ control, findings }];
}

function editsOf({ place, differences, context = [] }: ChangeSet, controls: readonly Control[], machine: Machine) {
  const needsText = textScopeOf(controls, machine);
  // Git tracks a link as a link. What it leads to is judged under its own name.
  const wanted = [...differences, ...context].filter(
    ({ file }) => needsText(file) && landingPath(machine.fs, file) === file,
  );
  const textOf = textsOf(
    place,
    wanted.flatMap(({ before, after }) => [before, after]),
  );
  return wanted.map(({ file, before, after }): FileEdit => ({ file, before: textOf(before), after: textOf(after) }));
}

/** Judges changes that have already been made, by the write, content and lint controls among `controls`. */
export async function judgeChanges(
  controls: readonly Control[],
  changes: ChangeSet,
  judging: Judging,
): Promise<Judgement> {
  const { breaches, notices } = await judgeEdits(controls, editsOf(changes, controls, judging.machine), judging);
  const written = controls.flatMap((control) => writeBreaches(control, changes.differences, judging.machine));
  return { breaches: [...written, ...breaches], notices };
}
