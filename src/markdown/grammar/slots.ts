import { concatenated } from '../../system/values.ts';
import { CONDITIONS } from './clauses.ts';
import { given, hasMark, isMarked, type Token } from './tokens.ts';

export type Slot = 'object' | 'means' | 'scope' | 'condition' | 'exception' | 'without';

/** For each slot, its phrases; for each phrase, the alternatives that "and", "or" and commas separate. */
export type Slots = Record<Slot, Token[][][]>;

/** A long list is read only this far, so that one sentence cannot yield directives without bound. */
const MOST_READINGS = 12;

function slotAfter(token: Token, current: Slot): Slot | undefined {
  if (token.mark === 'unless') return 'exception';
  if (token.mark === 'without') return 'without';
  if (current === 'exception') return undefined;
  // "If the project sets none" makes the rule a fallback.
  if (current === 'condition' && isMarked(token, 'not', 'no', 'never')) return 'exception';
  if (isMarked(token, ...CONDITIONS)) return 'condition';
  if (current === 'condition' || current === 'without') return undefined;
  if (token.mark === 'with') return 'means';
  return isMarked(token, 'in', 'to', 'of', 'that', 'you') || token.text === 'under' || token.text === 'within'
    ? 'scope'
    : undefined;
}

/** "By hand", and an adverb that ends its phrase: "sort imports alphabetically". */
const isManner = ({ term, text, form, span }: Token, next: Token | undefined): boolean =>
  term === 'manual' || (term !== undefined && !form && !span && !next?.term && /[^bp]ly$/.test(text));

/** Sorts the words after a verb by the preposition or conjunction that governs them. */
export function slotsOf(tokens: readonly Token[], first: Slot, slots = emptySlots()): Slots {
  let slot = first;
  let isHere = false;
  let isGiven = false;
  let phrase: Token[][] = [[]];
  slots[slot].push(phrase);
  for (const [at, token] of tokens.entries()) {
    const current = phrase.at(-1) ?? [];
    // A determiner after a noun starts a second object, as in "give every folder an index"; the first says where.
    if (slot === 'object' && /^an?$/.test(token.text) && current.length > 0) {
      slots.scope.push(...slots.object.splice(-1, 1, (phrase = [[]])));
      isGiven = false;
      continue;
    }
    const next: Slot | undefined =
      slot === 'object' && isManner(token, tokens[at + 1]) ? 'means' : slotAfter(token, slot);
    if (next) slots[(slot = next)].push((phrase = [[]]));
    if (next) isGiven = token.mark === 'that' || token.text === 'for';
    // "Open every PR as a draft" asks for no PR.
    else if (/^(?:every|each|all)$/.test(token.text))
      isGiven = slot !== 'object' || hasMark(tokens.slice(at), 'with', 'in', 'to');
    // "In this repository" narrows nothing.
    isHere = token.term === undefined ? slot === 'scope' && token.text === 'this' : isHere;
    if (isHere) continue;
    if (token.term !== undefined) phrase.at(-1)?.push(isGiven ? given(token) : token);
    else if (!next && isMarked(token, 'and', 'or', 'comma') && current.length > 0) phrase.push([]);
  }
  return slots;
}

export function tokensIn(phrases: readonly Token[][][]): Token[] {
  const tokens: Token[] = [];
  for (const phrase of phrases) for (const alternative of phrase) tokens.push(...alternative);
  return tokens;
}

export const isEmpty = (phrases: readonly Token[][][]): boolean => tokensIn(phrases).length === 0;

const emptySlots = (): Slots => ({ object: [], means: [], scope: [], condition: [], exception: [], without: [] });

/** Every way to take one alternative from each phrase. */
export function readingsOf(phrases: readonly Token[][][]): Token[][] {
  let readings: Token[][] = [[]];
  for (const phrase of phrases) {
    const alternatives = phrase.filter((tokens) => tokens.length > 0);
    if (alternatives.length === 0) continue;
    const longer = readings.map((reading) => alternatives.map((tokens) => reading.concat(tokens)));
    readings = concatenated(longer).slice(0, MOST_READINGS);
  }
  return readings;
}
