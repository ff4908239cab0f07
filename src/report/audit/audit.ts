import type { Audit, FailureGroup, LoopGroup, MessageGroup, ReplayGroup } from '../../audit/results.ts';
import type { HandOffs } from '../../gate/ledger/hand-offs.ts';
import { sum } from '../../system/values.ts';
import { counted, listed, withCommas } from '../../system/words.ts';
import { renderHandOffs } from '../hand-offs.ts';
import { type Style, table } from '../terminal.ts';
import { renderConflict } from './conflicts.ts';
import { hookWords, howOften, paragraph, renderCase, renderRest, ruleWords, section, spaced } from './parts.ts';
import { renderGaps, renderHeading } from './reading.ts';

const VERBS = { deny: 'would refuse', ask: 'would ask about', log: 'only logs, and with `mode: deny` would refuse' };
const OUTCOMES = { ran: 'ran', failed: 'ran and failed', refused: 'was refused then too', unfinished: 'has no result' };

/** The cases of these groups say much the same, so the latest stands for them all. */
const withLatest = (text: string, group: MessageGroup | FailureGroup | LoopGroup, style: Style): string[] => [
  ...paragraph(text, style, '  '),
  ...group.cases
    .filter(({ excerpt }, index) => group.cases.findIndex((one) => one.excerpt === excerpt) === index)
    .flatMap((one) => renderCase(one, style)),
];

function renderMessage(group: MessageGroup, style: Style): string[] {
  const { hook, subject, rule, onlyIn } = group;
  const fault = rule
    ? `asked for \`${subject}\`, against ${ruleWords(rule, style)}`
    : `named the off switch \`${subject}\``;
  const doubt = onlyIn
    ? ` That holds only in ${listed(onlyIn, 'or')}. If the agent ran there, pass --context ${onlyIn[0]}.`
    : '';
  return withLatest(`${hookWords(hook)} ${fault}. ${howOften(group)}${doubt}`, group, style);
}

function renderFailure(group: FailureGroup, style: Style): string[] {
  const passed =
    group.hook.moment === 'stop'
      ? 'so it did not judge the stop'
      : `and the ${group.hook.moment === 'prompt' ? 'prompt' : 'call'} went ahead`;
  return withLatest(`${hookWords(group.hook)} ${group.why}, ${passed}. ${howOften(group)}`, group, style);
}

const renderLoop = (group: LoopGroup, style: Style): string[] =>
  withLatest(
    `${hookWords(group.hook)} refused ${group.count > 1 ? 'up to ' : ''}${group.longest} stops in one turn. ${howOften(group)}`,
    group,
    style,
  );

function renderControl(group: ReplayGroup, style: Style): string[] {
  const { control, mode, count, sessions, ran } = group;
  const atTheTime = `${ran === 0 ? 'None' : withCommas(ran)} got through`;
  return [
    ...paragraph(
      `${control} ${VERBS[mode]} ${counted(count, 'call')} in ${counted(sessions, 'session')}. ${atTheTime} at the time.`,
      style,
      '  ',
    ),
    ...group.cases.flatMap((one) => renderCase(one, style, `, ${OUTCOMES[one.outcome]}`)),
    ...renderRest(group, style),
  ];
}

function renderReplay({ calls, unjudged, controls, notReplayed }: Audit['replay'], style: Style): string[][] {
  const notes = [
    calls > 0 && controls.length === 0 ? `It passes all of ${counted(calls, 'call')}.` : [],
    unjudged > 0 ? `Not replayed: ${counted(unjudged, 'call')} that cannot be judged from the transcript.` : [],
    notReplayed.map(({ what, why }) => `Not replayed: ${what}, as ${why}.`),
  ].flat();
  return [
    ...controls.map((group) => renderControl(group, style)),
    notes.flatMap((note) => paragraph(note, style, '  ', '    ')),
  ];
}

function renderTotals({ conflicts, messages, failedOpen, stopLoops, replay }: Audit): string[] {
  const total = (groups: readonly { count: number }[]) => withCommas(sum(groups.map(({ count }) => count)));
  const bypassed = sum(conflicts.map(({ marks }) => marks.noBypass.missed));
  const through = withCommas(sum(replay.controls.map(({ ran }) => ran)));
  const rows = [
    ['Conflicts', total(conflicts), bypassed > 0 ? `${withCommas(bypassed)} with a bypass` : ''],
    ['Faults in hook messages', total(messages.filter(({ onlyIn }) => !onlyIn))],
    ['Hooks that failed open', total(failedOpen)],
    ['Stop loops', total(stopLoops)],
    [
      "Ran against today's policy",
      ...(replay.calls > 0 ? [through, `of ${counted(replay.calls, 'call')}`] : ['-', 'no call was replayed']),
    ],
  ];
  return table(rows, { indent: '  ', right: [1] });
}

export function renderAudit(audit: Audit, ledger: HandOffs, cases: number, style: Style): string[] {
  const each = <Item>(items: readonly Item[], render: (item: Item, style: Style) => string[]) =>
    items.map((item) => render(item, style));
  return spaced([
    [...renderHeading(audit.read, style), ...(audit.read.sessions > 0 ? renderTotals(audit) : [])],
    section('Conflicts', each(audit.conflicts, renderConflict), style),
    section('Hook messages', each(audit.messages, renderMessage), style),
    section('Hooks that failed open', each(audit.failedOpen, renderFailure), style),
    section('Stop loops', each(audit.stopLoops, renderLoop), style),
    section("Past calls against today's policy", renderReplay(audit.replay, style), style),
    renderHandOffs(ledger, cases, style),
    renderGaps(audit.read, style),
  ]);
}
