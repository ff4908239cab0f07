import path from 'node:path';
import { applyPatch, type StructuredPatchHunk } from 'diff';
import { type FileEdit, planEdit } from '../../system/edits.ts';
import { RuleholdError } from '../../system/errors.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { readText, splitLines } from '../../system/text.ts';
import { filesAt, reachOf } from '../paths.ts';
import { AMENDMENTS_FOLDER } from './locks.ts';
import type { Setting } from './tiers.ts';

export const draftAmendments = (machine: Machine, root: string): string[] =>
  filesAt(machine, path.join(root, AMENDMENTS_FOLDER), '*.{diff,patch}');

function hunkOf(oldStart: number, body: readonly string[]): StructuredPatchHunk {
  const lines = body.slice(0, body.findLastIndex((line) => line !== '') + 1).map((line) => line || ' ');
  const without = (sign: string) => lines.filter((line) => !line.startsWith(sign) && !line.startsWith('\\')).length;
  return { oldStart, oldLines: without('+'), newStart: oldStart, newLines: without('-'), lines };
}

/** A model counts lines badly, so the counts in a hunk's header are ignored and its start is only a hint. */
function readDraft(draft: string, text: string): { target: string; hunks: StructuredPatchHunk[] } {
  const lines = splitLines(text);
  const [target, second] = lines.filter(
    (line, index) => line.startsWith('+++ ') && lines[index - 1]?.startsWith('--- '),
  );
  const starts = lines.flatMap((line, index) => (line.startsWith('@@') ? [index] : []));
  if (target === undefined || second !== undefined || starts.length === 0) {
    const remedy = 'Draft it again, with one pair of --- and +++ lines and at least one @@ hunk.';
    throw new RuleholdError('It is not a unified diff of one file.', { file: draft, remedy });
  }
  const hunks = starts.map((start, position) => {
    const body = lines.slice(start + 1, starts[position + 1]);
    const stray = body.findIndex((line) => !/^(?:[-+ \\]|$)/.test(line));
    if (stray === -1) return hunkOf(Number(/-(\d+)/.exec(lines[start] ?? '')?.[1] ?? 1), body);
    const remedy = 'Start it with a space, + or -.';
    throw new RuleholdError('This line is no part of a diff.', { file: draft, line: start + stray + 2, remedy });
  });
  return { target: target.slice(4).replace(/\t.*/, '').trim().replace(/^b\//, ''), hunks };
}

function holdsLock({ policy: { orders = [] }, machine }: Setting, file: string): boolean {
  return orders.some(({ base, tiers }) =>
    tiers
      .flatMap(({ locked, sources }) => (locked ? sources : []))
      .some((source) => source.kind === 'file' && reachOf(machine, base, source.path, file)),
  );
}

/** The change that a draft asks for. It may touch only a file that holds locked text. */
export function planAmendment(setting: Setting & { root: string }, draft: string): FileEdit {
  const { machine, root } = setting;
  const { target, hunks } = readDraft(draft, readText(machine.fs, draft) ?? '');
  const file = resolvePath(machine, root, target);
  if (!holdsLock(setting, file)) {
    const remedy = 'Delete the draft; such a file can be edited as usual.';
    throw new RuleholdError(`It changes ${target}, which holds no locked text.`, { file: draft, remedy });
  }
  return planEdit(machine.fs, file, (before = '') => {
    const names = { oldFileName: target, newFileName: target, oldHeader: '', newHeader: '' };
    const after = applyPatch(before, { ...names, hunks });
    if (after !== false) return after;
    throw new RuleholdError(`It does not fit ${target} as that is now.`, { file: draft, remedy: 'Draft it again.' });
  });
}
