import type { Decision } from '../../model/call.ts';
import type { Control } from '../../model/control.ts';
import { describeError } from '../../system/errors.ts';
import { maskSecrets } from '../../system/secrets.ts';
import { counted, shortened } from '../../system/words.ts';
import type { Breach, Judgement, Judging } from '../content/judge.ts';
import { nameFor } from '../content/kept.ts';
import { type ChangeSet, judgeChanges } from './judge.ts';

/** A breach of a control, a locked tier or the gate's own protection. */
export interface Reportable extends Pick<Breach, 'findings'> {
  control: Pick<Control, 'id' | 'file' | 'mode' | 'backs'>;
}

type ShowPath = (file: string) => string;

const MOST_LISTED = 10;

/** One control that cannot be checked must not hide what the others find, nor keep the agent from stopping. */
export async function judgeEach(
  controls: readonly Control[],
  changes: ChangeSet,
  judging: Judging,
): Promise<Judgement> {
  const all: Judgement = { breaches: [], notices: [] };
  for (const control of controls) {
    try {
      const { breaches, notices } = await judgeChanges([control], changes, judging);
      all.breaches.push(...breaches);
      all.notices.push(...notices);
    } catch (error) {
      all.notices.push(describeError(error));
    }
  }
  return all;
}

/** The findings that are not among `reported`, to which they are added. */
export function unreported(breaches: readonly Reportable[], reported: Set<string>): Reportable[] {
  const earlier = new Set(reported);
  return breaches.flatMap(({ control, findings: all }) => {
    const findings = all.filter(({ file, rule, source }) => {
      const key = nameFor(control.file, control.id, file, rule, source);
      reported.add(key);
      return !earlier.has(key);
    });
    return findings.length === 0 ? [] : [{ control, findings }];
  });
}

function describeBreach({ control, findings }: Reportable, showPath: ShowPath): string[] {
  const listed = findings.slice(0, MOST_LISTED).map(({ file, line, rule, message }) => {
    const [name, said] = [showPath(file), maskSecrets(shortened(message, 200))];
    return rule === 'write' ? `  ${name}: ${said}` : `  ${name}:${line}: ${said} (${rule})`;
  });
  const more = findings.length > MOST_LISTED ? [`  and ${counted(findings.length - MOST_LISTED, 'more', 'more')}`] : [];
  return [`Control ${control.id}${control.backs === undefined ? '' : ` (${control.backs})`}:`, ...listed, ...more];
}

/** The change may be the person's own, so the agent is asked to tell them, and is never told to undo it. */
export function stopDecision(
  breaches: readonly Reportable[],
  notices: readonly string[],
  showPath: ShowPath,
): Decision {
  const inMode = (mode: Control['mode']) => breaches.filter(({ control }) => control.mode === mode);
  const describe = (some: Reportable[]) => [
    'Files changed during this session in ways that the policy does not allow.',
    ...some.flatMap((breach) => describeBreach(breach, showPath)),
  ];
  const denied = inMode('deny');
  // The person may well have agreed to what an `ask` control covers, so only they are told of it.
  const shown = [...denied, ...inMode('ask')];
  const notice = [...(shown.length > 0 ? describe(shown) : []), ...notices].join('\n') || undefined;
  const control = (denied[0] ?? breaches[0])?.control.id;
  if (denied.length === 0) return { verdict: 'pass', notice, control };
  const advice =
    'A person may have made some of these changes, so discard nothing. You may mend findings in code that you wrote. ' +
    'Name the rest in your final message, and say which are yours. You will not be told of them again.';
  return { verdict: 'deny', message: [...describe(denied), advice].join('\n'), notice, control };
}
