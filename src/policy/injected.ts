import type { Order, TierSource } from '../model/order.ts';
import type { Policy } from '../model/policy.ts';
import { AT_START, numberLines, type Source, type SourceLine } from '../model/source.ts';
import type { Machine } from '../system/machine.ts';
import { peekText } from '../system/text.ts';
import { uniqueBy } from '../system/values.ts';
import { holdsIn } from './contexts.ts';
import { linesUnder } from './order/sections.ts';
import { filesAt } from './paths.ts';

function textsOf(machine: Machine, order: Order, source: TierSource): { file: string; lines: SourceLine[] }[] {
  if (source.kind === 'text') return [{ file: order.file, lines: numberLines(source.text, source.line) }];
  if (source.kind !== 'file') return [];
  return filesAt(machine, order.base, source.path).map((file) => {
    const text = peekText(machine.fs, file) ?? '';
    return { file, lines: source.section === undefined ? numberLines(text) : linesUnder(text, source.section) };
  });
}

/** The text that the policy declares a runner or a brief to add in these contexts. */
export function injectedSources({ orders = [] }: Policy, machine: Machine, contexts: readonly string[]): Source[] {
  const texts = orders.flatMap((order) =>
    order.tiers
      .filter((tier) => holdsIn(tier, contexts))
      .flatMap(({ sources }) => sources.filter(({ injected }) => injected))
      .flatMap((source) => textsOf(machine, order, source))
      .filter(({ lines }) => lines.length > 0),
  );
  return uniqueBy(texts, ({ file, lines }) => `${file}:${lines[0]?.line}`).map((text) => ({
    ...text,
    layer: 'injected',
    kind: 'injected',
    trigger: AT_START,
    importedBy: [],
  }));
}
