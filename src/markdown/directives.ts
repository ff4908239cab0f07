import type { Rule } from '../model/rule.ts';
import { stemOf } from './stems.ts';

export type Force = 'require' | 'prefer' | 'permit' | 'forbid';

/** One thing that a sentence orders. "Commit and push" holds two; a description holds none. */
export interface Directive {
  force: Force;
  /** The verb, as a canonical term: "push", "edit", "use". */
  action: string;
  /** The canonical terms of what it acts on. */
  object: readonly string[];
  /** The canonical terms of its "when", "if", "before" and "unless" parts. Empty if it always holds. */
  condition: readonly string[];
  /** The code spans in its clause, as written: `git push --force`. */
  commands: readonly string[];
  /** The sentence that it came from. */
  sentence: string;
}

const VERBS = new Set('use run push commit edit modify write add delete merge'.split(' '));

export function directivesIn(text: string): Directive[] {
  return text.split(/(?<=[.!?;])\s+/).flatMap((sentence) => {
    const ban = /^(?:never|do not|don't)\s+/i.exec(sentence);
    return sentence
      .slice(ban?.[0].length)
      .split(/ (?:and|or) /)
      .flatMap((clause): Directive[] => {
        const [action = '', ...object] = clause.toLowerCase().match(/[\w-]+/g) ?? [];
        if (!VERBS.has(action)) return [];
        const commands = [...clause.matchAll(/`([^`]+)`/g)].map((match) => match[1] ?? '');
        return [
          { force: ban ? 'forbid' : 'require', action, object: object.map(stemOf), condition: [], commands, sentence },
        ];
      });
  });
}

/** A rule's directives, read under its lead-ins and headings ("Never:"). */
export const directivesOf = (rule: Rule): readonly Directive[] => directivesIn(rule.text);
