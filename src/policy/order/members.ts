import { rulesInText, rulesOf } from '../../markdown/rules.ts';
import type { Order, Tier } from '../../model/order.ts';
import { placeKey } from '../../model/place.ts';
import type { Rule } from '../../model/rule.ts';
import type { Source } from '../../model/source.ts';
import { peekText } from '../../system/text.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import { holdsIn } from '../contexts.ts';
import { filesAt } from '../paths.ts';
import { claimsOn, type Setting, tierOf } from './tiers.ts';

/** A file, or a section of one, with the number of its rules that fall in one tier. */
export interface Member {
  file: string;
  section?: string;
  rules: number;
  /** `declared` is injected text. `no` is a file that a tier names and that no host sends by itself. */
  sent: 'yes' | 'declared' | 'no';
}

export interface Membership {
  orders: (Omit<Order, 'tiers'> & { tiers: (Tier & { active: boolean; members: Member[] })[] })[];
  /** What is sent, and in no tier of any order. */
  unranked: Member[];
}

/** The rules of every file that one of `tiers` names by its path, whether or not a host sends it. */
export function rulesNamedBy({ machine }: Setting, order: Order, tiers: readonly Tier[]): Rule[] {
  const paths = tiers.flatMap(({ sources }) =>
    sources.flatMap((source) => (source.kind === 'file' ? source.path : [])),
  );
  const files = new Set(paths.flatMap((written) => filesAt(machine, order.base, written)));
  return [...files].flatMap((file) => rulesInText(file, order.level, peekText(machine.fs, file) ?? ''));
}

/** Each rule once, under the first name by which its file is reached. */
export const distinctRules = ({ machine }: Setting, rules: readonly Rule[]): Rule[] =>
  uniqueBy(rules, ({ file, line }) => placeKey({ file: machine.fs.realPath(file) ?? file, line }));

/** `unsent` are further rules to place, such as memories that are read only on request. */
export function membershipOf(setting: Setting, sources: readonly Source[], unsent: readonly Rule[]): Membership {
  const sent = distinctRules(setting, rulesOf(sources.filter(({ kind }) => kind !== 'description')));
  const isSent = new Set(sent);
  const sentAs = (rule: Rule): Member['sent'] => (rule.layer === 'injected' ? 'declared' : 'yes');
  const asMembers = (placed: { rule: Rule; section?: string }[]): Member[] =>
    Array.from(groupBy(placed, ({ rule, section }) => `${rule.file}#${section}`).values(), (group) => {
      const [{ rule, section }] = group;
      return { file: rule.file, section, rules: group.length, sent: isSent.has(rule) ? sentAs(rule) : 'no' };
    });

  const orders = (setting.policy.orders ?? []).map((order) => {
    const rules = distinctRules(setting, [...sent, ...unsent, ...rulesNamedBy(setting, order, order.tiers)]);
    const placed = rules.flatMap((rule) => {
      const [claim] = claimsOn(setting, order, rule);
      // A file that is only named has a nominal layer, which must not draw the rest of it into a tier.
      if (!claim || (claim.source.kind === 'layer' && !isSent.has(rule) && rule.layer !== 'memory')) return [];
      return [{ rule, tier: claim.tier, section: claim.source.kind === 'file' ? claim.source.section : undefined }];
    });
    const byTier = groupBy(placed, ({ tier }) => tier);
    const tiers = order.tiers.map((tier) => ({
      ...tier,
      active: holdsIn(tier, setting.contexts),
      members: asMembers(byTier.get(tier) ?? []),
    }));
    return { ...order, tiers };
  });
  return { orders, unranked: asMembers(sent.filter((rule) => !tierOf(setting, rule)).map((rule) => ({ rule }))) };
}
