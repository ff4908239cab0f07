import { nearestName } from '../system/suggest.ts';
import { peekText } from '../system/text.ts';
import type { Check, Problem } from './check.ts';
import { fileLinesOf } from './file-lines.ts';
import { maySuppress, parseSuppression, type Suppression } from './suppressions.ts';

function faultOf({ checks, reason }: Suppression, ids: readonly string[]): Omit<Problem, 'locations'> | undefined {
  if (checks.length === 0 || reason === '') {
    return {
      message: `This suppression ${checks.length === 0 ? 'names no check' : 'gives no reason'}, so it hides nothing.`,
      remedy: 'Write it as <!-- rulehold-ignore CHECK: reason -->.',
    };
  }
  const unknown = checks.find((id) => !ids.includes(id));
  if (unknown === undefined) return undefined;
  return {
    message: `This suppression names "${unknown}", and there is no such check.`,
    remedy: remedyForUnknown(unknown, ids),
  };
}

export function remedyForUnknown(id: string, ids: readonly string[]): string {
  const nearest = nearestName(id, ids);
  return nearest === undefined ? 'See `rulehold check --list`.' : `Did you mean "${nearest}"?`;
}

/** `knownIds` comes from the registry, which lists this check too. */
export const suppressionIncomplete = (knownIds: () => readonly string[]): Check => ({
  id: 'suppression-incomplete',
  severity: 'warning',
  summary: 'A `rulehold-ignore` comment lacks the check or the reason, or misspells the check.',
  explanation:
    'Such a comment hides nothing. The reason is required so that the next reader can tell whether it still holds.',
  bad: { files: { 'repo/AGENTS.md': '<!-- rulehold-ignore conflict -->\n- Indent with tabs.\n' } },
  good: { files: { 'repo/AGENTS.md': '<!-- rulehold-ignore conflict: make needs tabs -->\n- Indent with tabs.\n' } },
  run({ machine, views }) {
    const linesOf = fileLinesOf(machine.fs);
    const files = new Set(views.flatMap(({ sources }) => sources.map(({ file }) => file)));
    const marked = [...files].filter((file) => maySuppress(peekText(machine.fs, file) ?? ''));
    return marked.flatMap((file) =>
      linesOf(file).flatMap((text, index): Problem[] => {
        const suppression = parseSuppression(text);
        const fault = suppression && faultOf(suppression, knownIds());
        return fault ? [{ ...fault, locations: [{ file, line: index + 1 }] }] : [];
      }),
    );
  },
});
