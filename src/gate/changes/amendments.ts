import { lockedTextOf } from '../../policy/order/locked-text.ts';
import { lockIdOf, locksOf } from '../../policy/order/locks.ts';
import type { Setting } from '../../policy/order/tiers.ts';
import { reachOf } from '../../policy/paths.ts';
import { uniqueBy } from '../../system/values.ts';
import type { ChangeSet } from './judge.ts';
import { textsOf } from './versions.ts';

/** A file whose locked text differs. `id` names the tier. */
export interface Amendment {
  id: string;
  file: string;
}

function amendmentsUnder(setting: Setting, { place, differences }: ChangeSet): Amendment[] {
  return locksOf(setting).flatMap((lock) => {
    const reached = differences.filter(({ file }) => reachOf(setting.machine, lock.order.base, lock.path, file));
    const textOf = textsOf(
      place,
      reached.flatMap(({ before, after }) => [before, after]),
    );
    return reached.flatMap(({ file, before, after }) => {
      const [old, current] = [before, after].map((version) => lockedTextOf(setting, lock, file, textOf(version)));
      return old === current ? [] : [{ id: lockIdOf(lock), file }];
    });
  });
}

export const amendmentsIn = (changes: ChangeSet, settings: readonly Setting[]): Amendment[] =>
  uniqueBy(
    settings.flatMap((setting) => amendmentsUnder(setting, changes)),
    ({ id, file }) => `${id}\n${file}`,
  );
