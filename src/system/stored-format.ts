import { RuleholdError } from './errors.ts';
import { valueAt } from './values.ts';

/** Throws if a stored value's `version` is above `known`, so that it is neither misread nor written over. */
export function refuseNewerFormat(value: unknown, known: number, place: { file?: string; line?: number }): void {
  const version = valueAt(value, 'version');
  if (typeof version !== 'number' || version <= known) return;
  throw new RuleholdError(`It has format ${version}, and this rulehold reads format ${known}.`, {
    ...place,
    remedy: 'Upgrade rulehold.',
  });
}
