import type { Call, Decision, FileChange } from '../model/call.ts';
import type { Effects, Write } from '../shell/effects.ts';
import { isKnown } from '../shell/unknown.ts';
import { maskSecrets } from '../system/secrets.ts';
import { uniqueBy } from '../system/values.ts';
import { counted, shortened } from '../system/words.ts';
import { type CallJudgement, hasGuard } from './call.ts';
import { judgeContent } from './content/index.ts';
import type { Breach } from './content/judge.ts';
import type { Gate } from './gate.ts';
import { decisionOf, type Objection, objection } from './objections.ts';
import { judgeLocks, type ProposedWrite } from './order/locks.ts';

const MOST_LISTED = 10;

function breachObjection(gate: Gate, { control, findings }: Breach, isDone: boolean): Objection {
  const listed = findings.slice(0, MOST_LISTED).map(({ file, line, column, rule, message }) => {
    return `  ${gate.showPath(file)}:${line}:${column}: ${maskSecrets(shortened(message, 300))} (${rule})`;
  });
  const more = findings.length > MOST_LISTED ? [`  and ${findings.length - MOST_LISTED} more`] : [];
  const what = counted(findings.length, 'new finding');
  const heading = isDone
    ? `The change was written, and it has ${what}:`
    : `Nothing was written. The change would add ${what}:`;
  const message = control.message ?? 'Mend the cause in the code, without silencing the check.';
  const subject = gate.showPath(findings[0]?.file ?? '');
  return objection(gate, { ...control, message }, { subject, reason: [heading, ...listed, ...more].join('\n') });
}

async function contentOf(
  gate: Gate,
  changes: readonly FileChange[],
  moment: 'before-tool' | 'after-tool',
  keepsNotes: boolean,
) {
  const { machine, deadline, session, hookLevel } = gate;
  const controls = gate.controls.filter(({ guard }) => keepsNotes || guard.kind !== 'lint' || guard.when === 'before');
  const { breaches, notices } = await judgeContent(controls, changes, {
    machine,
    deadline,
    moment,
    session,
    hookLevel,
  });
  return { objections: breaches.map((breach) => breachObjection(gate, breach, moment === 'after-tool')), notices };
}

type TextWrite = ProposedWrite & Pick<Write, 'isRestored'>;

function shellWrites({ writes, textAfter }: Effects): TextWrite[] {
  const resolved = writes.filter(({ file, reach }) => reach !== 'folder' && isKnown(file));
  // The last write to a file is the one whose text stays.
  return uniqueBy(resolved.toReversed(), ({ file }) => file).map(({ file, reach, isRestored }) => {
    const text = reach === 'tree' ? undefined : textAfter(file);
    return { file, isRestored, withContents: reach === 'tree', proposed: text === undefined ? undefined : () => text };
  });
}

/** Adds what locked sections, content controls and lint controls make of the text that a call writes. */
export async function judgeTexts(
  { action }: Call,
  { effects, objections }: CallJudgement,
  gate: Gate,
): Promise<Decision> {
  const writes: TextWrite[] = action.kind === 'change' ? action.changes : shellWrites(effects);
  const lock = await judgeLocks(writes, gate);
  if (lock) {
    const { control = '', message = '' } = lock;
    const subject = writes.map(({ file }) => gate.showPath(file)).find((name) => message.includes(name)) ?? '';
    return decisionOf([...objections, { control, message, mode: 'deny', subject }]);
  }
  if (!hasGuard(gate, 'content', 'lint')) return decisionOf(objections);
  // The findings in a committed text are not new, even if discarding an edit brings them back.
  const changes = writes.flatMap(({ file, proposed, isRestored }) =>
    proposed && !isRestored ? [{ file, proposed }] : [],
  );
  const content = await contentOf(gate, changes, 'before-tool', gate.live && action.kind === 'change');
  return decisionOf([...objections, ...content.objections], content.notices);
}

/** What the lint controls with `when: after` make of a write that has been done. */
export async function judgeWritten({ action }: Call, gate: Gate): Promise<Decision> {
  if (action.kind !== 'change' || !gate.live || !hasGuard(gate, 'lint')) return { verdict: 'pass' };
  const { objections, notices } = await contentOf(gate, action.changes, 'after-tool', true);
  return decisionOf(objections, notices);
}
