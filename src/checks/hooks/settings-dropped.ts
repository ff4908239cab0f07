import { uniqueBy } from '../../system/values.ts';
import { counted, listed } from '../../system/words.ts';
import type { Check } from '../check.ts';

export const settingsDropped: Check = {
  id: 'settings-dropped',
  severity: 'error',
  summary: 'A host drops a whole settings file, or refuses to start, because of one fault in it.',
  explanation:
    'A comment, a trailing comma, a bad value or one incomplete hook makes Claude Code ignore the file without a ' +
    'word, with every hook and deny rule in it. Codex and Copilot CLI do the same with a hooks file.',
  bad: { files: { 'repo/.claude/settings.json': '{\n  "permissions": { "deny": ["Bash(git push *)"] },\n}\n' } },
  good: { files: { 'repo/.claude/settings.json': '{\n  "permissions": { "deny": ["Bash(git push *)"] }\n}\n' } },
  run: ({ stacks }) =>
    stacks.flatMap(({ host, omitted, hooks, permissions }) => {
      const dropped = omitted.filter(({ reason }) => reason === 'settings-dropped');
      return uniqueBy(dropped, ({ file }) => file).map(({ file, line = 1, why, remedy = 'Mend the file.' }) => {
        const count = (items: readonly { file: string }[], noun: string) => {
          const own = items.filter((item) => item.file === file);
          return own.length === 0 ? [] : [counted(own.length, noun)];
        };
        const lost = [
          ...count(hooks, 'hook'),
          ...count(
            permissions.filter(({ effect }) => effect === 'deny'),
            'deny rule',
          ),
        ];
        const message = lost.length === 0 ? why : `${why} That switches off ${listed(lost)}.`;
        return { message, remedy, locations: [{ file, line }], hosts: [host] };
      });
    }),
};
