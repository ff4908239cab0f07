import { closest, distance } from 'fastest-levenshtein';

/** The candidate that `typed` is most likely a slip for, if any is near enough. */
export function nearestName(typed: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0) return undefined;
  const sameLetters = candidates.find((candidate) => candidate.toLowerCase() === typed.toLowerCase());
  const best = sameLetters ?? closest(typed, candidates);
  return sameLetters !== undefined || distance(typed, best) <= Math.max(2, typed.length / 4) ? best : undefined;
}

/** A remedy for an unknown name: the likely one, else all of them. */
export function didYouMean(typed: string, candidates: readonly string[]): string {
  const nearest = nearestName(typed, candidates);
  return nearest === undefined ? `Use one of: ${candidates.join(', ')}.` : `Did you mean "${nearest}"?`;
}
