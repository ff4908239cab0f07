import { dirname } from 'node:path';
import { rulesInText } from '../markdown/rules.ts';
import type { Control } from '../model/control.ts';
import type { Policy } from '../model/policy.ts';
import type { Rule } from '../model/rule.ts';
import type { Machine } from '../system/machine.ts';
import { peekText } from '../system/text.ts';
import { filesAt, reachOf } from './paths.ts';
import { splitReference } from './selector.ts';
import { hasPhrase, isTitled } from './wording.ts';

/** `words` are in the rule, run on from the line that introduces it ("Never:"), or are a heading above it. */
export function isNamedBy({ text, leadIns, headings }: Rule, words: string): boolean {
  if (hasPhrase(text, words) || headings.some((heading) => isTitled(heading, words))) return true;
  const leadIn = leadIns.at(-1);
  return leadIn !== undefined && !hasPhrase(leadIn, words) && hasPhrase(`${leadIn} ${text}`, words);
}

/** The controls whose `backs` names this rule, or a copy of it in another file, in whichever contexts they hold. */
export function controlsBacking(rule: Rule, { controls }: Policy, machine: Machine): Control[] {
  return controls.filter((control) => {
    if (control.backs === undefined) return false;
    const { path, section: words } = splitReference(control.backs);
    if (words !== undefined && !isNamedBy(rule, words)) return false;
    if (reachOf(machine, control.base, path, rule.file) !== undefined) return true;
    // In another folder, the same words can name other paths.
    const holdsAnywhere = control.guard.kind === 'command' || control.guard.kind === 'tool';
    const isCopyOf = ({ text, file }: Rule) =>
      text === rule.text && (holdsAnywhere || dirname(file) === dirname(rule.file));
    return words !== undefined && rulesBackedBy(control, machine).some(isCopyOf);
  });
}

/** The rules that a control names, as they stand on disk. None if the prose has moved. Their `layer` is nominal. */
export function rulesBackedBy({ backs, base, level }: Control, machine: Machine): Rule[] {
  if (backs === undefined) return [];
  const { path, section: words } = splitReference(backs);
  return filesAt(machine, base, path)
    .flatMap((file) => rulesInText(file, level, peekText(machine.fs, file) ?? ''))
    .filter((rule) => words === undefined || isNamedBy(rule, words));
}
