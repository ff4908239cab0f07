import type { Check, Problem } from './check.ts';
import { fileLinesOf } from './file-lines.ts';
import { parseSuppression } from './suppressions.ts';

export const suppressionIncomplete: Check = {
  id: 'suppression-incomplete',
  severity: 'warning',
  summary: 'A `rulehold-ignore` comment lacks the check or the reason.',
  explanation:
    'Such a comment hides nothing. The reason is required so that the next reader can tell whether it still holds.',
  bad: { files: { 'repo/AGENTS.md': '<!-- rulehold-ignore conflict -->\n- Indent with tabs.\n' } },
  good: { files: { 'repo/AGENTS.md': '<!-- rulehold-ignore conflict: make needs tabs -->\n- Indent with tabs.\n' } },
  run({ machine, views }) {
    const linesOf = fileLinesOf(machine.fs);
    const files = new Set(views.flatMap(({ sources }) => sources.map(({ file }) => file)));
    return [...files].flatMap((file) =>
      linesOf(file).flatMap((text, index): Problem[] => {
        const suppression = parseSuppression(text);
        if (!suppression || (suppression.checks.length > 0 && suppression.reason !== '')) return [];
        const lack = suppression.checks.length === 0 ? 'names no check' : 'gives no reason';
        return [
          {
            message: `This suppression ${lack}, so it hides nothing.`,
            remedy: 'Write it as <!-- rulehold-ignore CHECK: reason -->.',
            locations: [{ file, line: index + 1 }],
          },
        ];
      }),
    );
  },
};
