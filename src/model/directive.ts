/** `exempt` says that a thing need not be done. `state` gives a convention as a fact: "Python files use tabs". */
export type Force = 'require' | 'prefer' | 'state' | 'permit' | 'exempt' | 'forbid';

/** The values that a rule accepts for some quantity. */
export interface Amount {
  unit: string;
  low: number;
  high: number;
}

/**
 * One thing that a sentence orders. "Commit and push" holds two; a description holds none. Its words are terms: one
 * spelling for all inflections and synonyms, good for comparing and not for showing.
 */
export interface Directive {
  force: Force;
  /** The verb: "push", "edit", "run". It is "use" for any verb that only says that a thing should be there. */
  action: string;
  /** What it acts on. The last term is the head of the phrase. */
  object: readonly string[];
  /** How: what follows "with", "through" or "as". */
  means: readonly string[];
  /** Where, and for what. */
  scope: readonly string[];
  /** The part of its scope that stands before a colon or a dash. */
  label: readonly string[];
  /** The terms that it takes for granted and does not ask for: its subject, and what follows "for" or "every". */
  given: readonly string[];
  /** Its "when", "if", "before" and "after" parts. */
  condition: readonly string[];
  /** Its "unless" and "except" parts; "approval" stands for asking first. Undefined if it has none. */
  exception?: readonly string[];
  /** It says "always", "every" or "only". */
  absolute: boolean;
  /** It is a bare phrase, such as "Single quotes". */
  verbless: boolean;
  /** It is the "Y" of "X, not Y". */
  contrasts: boolean;
  /** It only leans: "prefer X", and the "Y" of "prefer X to Y". */
  soft: boolean;
  amount?: Amount;
  /** The code spans in its clause, as written: `git push --force`. */
  commands: readonly string[];
  /** The terms that were written as names: in code, or with a capital. */
  names: readonly string[];
  /** Its verb as written, as a term, and the words of its verb and object for a message. */
  verb?: string;
  wording: string;
  /** The sentence that it came from. */
  sentence: string;
}
