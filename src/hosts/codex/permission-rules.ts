import path from 'node:path';
import type { PermissionRule, Standing } from '../../model/hook.ts';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import { parseJson } from '../../system/structured.ts';
import { peekText } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { filesIn } from '../hooks/files.ts';
import type { Matching } from '../hooks/subject.ts';
import { listAt } from '../json-values.ts';

const EFFECTS: Record<string, PermissionRule['effect']> = { forbidden: 'deny', prompt: 'ask' };

/** The words that a rule starts with, each with its alternatives. Empty unless the pattern is a literal list. */
function prefixOf(call: string): string[][] {
  const list = /\bpattern\s*=\s*(\[(?:[^[\]]|\[[^[\]]*\])*\])/.exec(call)?.[1] ?? '';
  const json = list.replace(/"(?:[^"\\]|\\.)*"|'([^']*)'/g, (whole, single?: string) =>
    single === undefined ? whole : JSON.stringify(single),
  );
  return listAt(parseJson(json, { trailingCommas: true }).value).map(stringsOf);
}

/** The `prefix_rule` calls of a folder's rule files. They are Starlark, and a rule that is computed is not seen. */
export function rulesUnder(machine: Machine, folder: string, layer: Layer, standing?: Standing): Matching[] {
  return filesIn(machine, path.join(folder, 'rules'), /\.rules$/).flatMap((file) => {
    let next = 1;
    const calls = (peekText(machine.fs, file) ?? '').replace(/^[ \t]*#.*/gm, '').split(/^(?=prefix_rule\()/m);
    return calls.flatMap((call): Matching[] => {
      const line = next;
      next += call.split('\n').length - 1;
      const prefix = prefixOf(call);
      if (prefix.length === 0) return [];
      const effect = EFFECTS[/\bdecision\s*=\s*["'](forbidden|prompt)/.exec(call)?.[1] ?? ''] ?? 'allow';
      const rule = prefix.map((choices) => choices.join('|')).join(' ');
      const starts = (words: string[]) => prefix.every((choices, at) => choices.includes(words[at] ?? ''));
      return [
        { rule: { file, line, layer, effect, rule, ...standing }, covers: ({ commands }) => commands.some(starts) },
      ];
    });
  });
}
