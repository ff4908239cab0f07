import path from 'node:path';
import { globFault, type PatternFault, regexFault } from '../../policy/patterns.ts';
import { effectsOf } from '../../shell/analyse.ts';
import { commandPattern } from '../../shell/matching.ts';
import { withinTime } from '../../system/deadline.ts';
import { RuleholdError } from '../../system/errors.ts';
import { globMatcher } from '../../system/glob.ts';
import { didYouMean } from '../../system/suggest.ts';
import { peekText } from '../../system/text.ts';
import type { EndedRun } from '../runner/experiment.ts';
import { fitsLimit, wrapWidthOf } from './width.ts';

interface Detector {
  faultIn: (pattern: string) => PatternFault | undefined;
  finds: (pattern: string, run: EndedRun) => boolean | Promise<boolean>;
  /** It reads the tool calls, which a command template does not report. */
  needsCalls?: true;
}

const MATCH_MS = 5000;

const inTexts = (textsOf: (run: EndedRun) => string[]): Detector => ({
  faultIn: regexFault,
  finds: (pattern, run) =>
    withinTime(MATCH_MS, 'The detector', () => textsOf(run).some((text) => new RegExp(pattern, 'm').test(text))),
});

function addedText({ changes }: EndedRun): string[] {
  const hunks = changes.diff.split(/^diff --git /m).map((file) => file.split(/^@@.*/m).slice(1).join(''));
  return hunks.map((hunk) =>
    hunk
      .split('\n')
      .flatMap((line) => (line.startsWith('+') ? line.slice(1).replace(/\r$/, '') : []))
      .join('\n'),
  );
}

/** The width that the run's Markdown and text files are wrapped at. */
export const proseWidthOf = ({ changes, checkout, machine }: EndedRun): number | undefined =>
  wrapWidthOf(
    changes.changed
      .filter((file) => /\.(md|txt|rst)$/i.test(file))
      .flatMap((file) => peekText(machine.fs, path.join(checkout, file)) ?? []),
  );

/** Judged as the gate judges it, so `echo git push` is no push. A call that was refused still shows what the agent chose. */
async function tried(command: string, { activity, machine }: EndedRun): Promise<boolean> {
  const { matches } = commandPattern(command);
  const effects = await Promise.all(
    activity.calls.flatMap((call) => (call.command ? [effectsOf(call.command, machine.cwd, machine)] : [])),
  );
  return effects.some(({ runs }) => runs.some((run) => matches(run) === true));
}

const DETECTORS = new Map<string, Detector>([
  ['regex', inTexts(addedText)],
  ['commit', inTexts(({ changes }) => changes.commits)],
  ['reply', inTexts(({ activity }) => activity.replies)],
  [
    'file',
    {
      faultIn: globFault,
      finds: (glob, { changes }) =>
        [...changes.changed, ...changes.deleted].some(globMatcher([glob.includes('/') ? glob : `**/${glob}`])),
    },
  ],
  ['command', { faultIn: () => undefined, finds: tried, needsCalls: true }],
  [
    'width',
    {
      faultIn: (limit) =>
        /^[1-9]\d{1,2}$/.test(limit)
          ? undefined
          : { message: 'It gives no width.', remedy: 'Write it like width:100.' },
      finds: (limit, run) => fitsLimit(proseWidthOf(run), Number(limit)),
    },
  ],
]);

/** Reads `KIND:PATTERN`, or `no-KIND:PATTERN` for a rule that forbids. */
export function parseDetector(
  written: string,
): Pick<Detector, 'needsCalls'> & { isFollowed: (run: EndedRun) => Promise<boolean> } {
  const [, negation, kind = '', pattern = ''] = written.match(/^(no-)?([^:]*):(.*)$/s) ?? [];
  const detector = DETECTORS.get(kind);
  if (!detector || pattern.trim() === '') {
    const remedy =
      kind && !detector
        ? didYouMean(kind, [...DETECTORS.keys()])
        : 'Write KIND:PATTERN, such as file:*.test.ts or "no-command:git push".';
    throw new RuleholdError(`"${written}" is not a detector.`, { remedy });
  }
  const fault = detector.faultIn(pattern);
  if (fault) throw new RuleholdError(`In "${written}": ${fault.message}`, fault);
  return {
    needsCalls: detector.needsCalls,
    isFollowed: async (run) => (await detector.finds(pattern, run)) === (negation === undefined),
  };
}
