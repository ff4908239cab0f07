import type { TierSource } from '../../model/order.ts';
import { exceptionSentence, orderTitle, personalOrderNote, traitsOf } from '../../policy/order/chain.ts';
import type { Member, Membership } from '../../policy/order/members.ts';
import { counted, listed } from '../../system/words.ts';
import { clip, printableLine, showPlace, type Style, table, wrap } from '../terminal.ts';

type RankedOrder = Membership['orders'][number];

const INDENT = '      ';
const MOST_MEMBERS = 8;
const SENT_NOTES: Record<Member['sent'], string> = { yes: '', declared: 'injected (declared)', no: 'not sent' };

function memberLines(members: readonly Member[], style: Style): string[] {
  const { colors, width } = style;
  const rows = members.slice(0, MOST_MEMBERS).map(({ file, section, rules, sent }) => {
    const name = style.path(file) + (section === undefined ? '' : `#${printableLine(section)}`);
    const note = [counted(rules, 'rule'), SENT_NOTES[sent]].filter(Boolean).join(', ');
    return [clip(name, width - INDENT.length - note.length - 2, 'end'), colors.dim(note)];
  });
  const hidden = members.length - rows.length;
  const more = hidden > 0 ? [colors.dim(`${INDENT}and ${counted(hidden, 'more file')} (see --format json)`)] : [];
  return [...table(rows, { indent: INDENT }), ...more];
}

function tierLines(tier: RankedOrder['tiers'][number], style: Style): string[] {
  const { colors, width } = style;
  const traits = traitsOf(tier);
  const noteOn = (sources: TierSource[], note: string) => {
    const names = listed(sources.map(({ written }) => printableLine(written)));
    return names === tier.name ? note : `${note}: ${names}`;
  };
  const atRunTime = tier.sources.filter(({ kind }) => kind === 'run-time');
  const inFiles = tier.sources.filter(({ kind }) => kind !== 'run-time');
  const notes = [
    atRunTime.length > 0 && noteOn(atRunTime, 'at run time'),
    inFiles.length > 0 &&
      tier.members.length === 0 &&
      noteOn(inFiles, tier.active ? 'no rules' : 'not in this context'),
  ];
  return [
    `${String(tier.rank).padStart(3)}  ${colors.bold(tier.name)}${traits.length === 0 ? '' : `  ${colors.cyan(traits.join(', '))}`}`,
    ...memberLines(tier.members, style),
    ...notes.flatMap((note) => (note ? wrap(note, width, INDENT, `${INDENT}  `).map(colors.dim) : [])),
  ];
}

function orderLines(order: RankedOrder, index: number, style: Style): string[] {
  return [
    `${style.colors.bold(orderTitle(index))}  ${style.colors.dim(`${order.level} policy, ${showPlace(style, order)}`)}`,
    '',
    ...order.tiers.flatMap((tier) => tierLines(tier, style)),
    '',
    ...order.exceptions.flatMap((exception) => [
      ...wrap(`Exception: ${printableLine(exceptionSentence(exception))}`, style.width, '', '  '),
      '',
    ]),
  ];
}

export function renderChain({ orders, unranked }: Membership, contexts: readonly string[], style: Style): string[] {
  const closing =
    orders.length === 0
      ? 'No order is declared, so where two rules conflict the model picks. Start one with `rulehold init --preset team`.'
      : `Context: ${listed(contexts)}. The order says what should win; agents are still sent both sides of a conflict.`;
  return [
    ...orders.flatMap((order, index) => orderLines(order, index, style)),
    ...(unranked.length === 0 ? [] : [style.colors.yellow('In no tier'), ...memberLines(unranked, style), '']),
    ...wrap([personalOrderNote(orders), closing].filter(Boolean).join(' '), style.width),
  ];
}
