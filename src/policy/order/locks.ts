import type { Order, Tier } from '../../model/order.ts';
import { holdsIn } from '../contexts.ts';
import type { Setting } from './tiers.ts';

/** Where an agent leaves a draft, from the project's root. */
export const AMENDMENTS_FOLDER = '.rulehold/amendments';

/** A source of a locked tier that is named by its path. */
export interface Lock {
  order: Order;
  tier: Tier;
  path: string;
  section?: string;
}

export const lockIdOf = ({ tier }: Pick<Lock, 'tier'>): string => `locked:${tier.name}`;

export function locksOf({ policy: { orders = [] }, contexts }: Setting): Lock[] {
  return orders.flatMap((order) =>
    order.tiers
      .filter((tier) => tier.locked && holdsIn(tier, contexts))
      .flatMap((tier) =>
        tier.sources.flatMap((source) =>
          source.kind === 'file' ? [{ order, tier, path: source.path, section: source.section }] : [],
        ),
      ),
  );
}
