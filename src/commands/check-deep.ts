import { estimateTokenCount } from 'tokenx';
import type { Problem } from '../checks/check.ts';
import { clashProblem } from '../checks/conflicts/problem.ts';
import { keepJudgement, recallJudgement } from '../checks/deep/cache.ts';
import { type Candidate, candidatesOf } from '../checks/deep/candidates.ts';
import { type Judgement, judgementsIn, questionAbout } from '../checks/deep/question.ts';
import { askHost } from '../hosts/headless/account.ts';
import { findExecutable } from '../hosts/headless/executable.ts';
import type { Host } from '../hosts/host.ts';
import { HOSTS } from '../hosts/registry.ts';
import type { Survey } from '../stack/survey.ts';
import { RuleholdError } from '../system/errors.ts';
import { counted, listed, withCommas } from '../system/words.ts';
import { confirm, type Session, tell } from './session.ts';

const MOST_PAIRS = 60;
const PAIRS_A_QUESTION = 20;

export interface DeepOptions {
  yes?: boolean;
  /** For tests: where a stand-in for the model's API listens. */
  standInUrl?: string;
}

function hostToAsk({ machine, hosts }: Survey): Host {
  const host = hosts.find(({ driver }) => driver && findExecutable(machine, driver.executable));
  if (host) return host;
  const runnable = HOSTS.filter(({ driver }) => driver).map(({ id }) => id);
  throw new RuleholdError(
    `--deep asks your own agent, and ${listed(
      hosts.map(({ name }) => name),
      'or',
    )} cannot be run from here.`,
    {
      remedy: `Put it on the PATH, or pick another with --host (${listed(runnable, 'or')}).`,
    },
  );
}

async function judge(
  session: Session,
  survey: Survey,
  candidates: Candidate[],
  options: DeepOptions,
): Promise<Map<Candidate, Judgement>> {
  const host = hostToAsk(survey);
  const batches = Array.from({ length: Math.ceil(candidates.length / PAIRS_A_QUESTION) }, (_, at) =>
    candidates.slice(at * PAIRS_A_QUESTION, (at + 1) * PAIRS_A_QUESTION),
  );
  const tokens = withCommas(estimateTokenCount(batches.map(questionAbout).join('\n')));
  tell(
    session,
    `This spends tokens. It sends ${counted(candidates.length, 'pair')} of rules to ${host.name}, with its tools off:`,
    `${counted(batches.length, 'question')}, about ${tokens} tokens on top of the host's own prompt.`,
  );
  await confirm(session, 'Go ahead?', options.yes);

  const judged = new Map<Candidate, Judgement>();
  for (const [at, batch] of batches.entries()) {
    if (batches.length > 1) tell(session, `Asking ${at + 1} of ${batches.length}…`);
    const { text } = await askHost(host, session.machine, questionAbout(batch), { standInUrl: options.standInUrl });
    const judgements = judgementsIn(text, batch);
    for (const [index, candidate] of batch.entries()) {
      const judgement = judgements[index];
      if (!judgement) continue;
      // Kept at once, so that a later failure wastes nothing that was paid for.
      keepJudgement(session.machine, candidate, judgement);
      judged.set(candidate, judgement);
    }
  }
  const dropped = candidates.length - judged.size;
  if (dropped > 0)
    tell(session, `Dropped ${counted(dropped, 'answer')}: missing, or quoting words that are not in the files.`);
  return judged;
}

/** Asks the user's own host about the pairs on which the offline pass abstained. */
export async function deepProblems(
  session: Session,
  survey: Survey,
  options: DeepOptions,
): Promise<{ check: string; problem: Problem }[]> {
  const all = candidatesOf(survey);
  const candidates = all.slice(0, MOST_PAIRS);
  const recalled = new Map(candidates.map((candidate) => [candidate, recallJudgement(session.machine, candidate)]));
  const open = candidates.filter((candidate) => !recalled.get(candidate));
  if (all.length > candidates.length)
    tell(session, `Of ${withCommas(all.length)} pairs that share a subject, --deep takes the ${MOST_PAIRS} likeliest.`);
  if (open.length === 0) tell(session, 'No pair of rules is left to ask about, so no tokens are spent.');
  const judged = open.length > 0 ? await judge(session, survey, open, options) : undefined;

  return candidates.flatMap((candidate) => {
    const judgement = recalled.get(candidate) ?? judged?.get(candidate);
    if (!judgement || judgement.verdict === 'compatible') return [];
    const kind = judgement.verdict === 'waiver' ? 'waiver' : 'polarity';
    const problem = clashProblem(survey, { ...candidate, kind, subject: '' });
    const message = `${problem.message} Model-judged${judgement.reason ? `: ${judgement.reason}` : '.'}`;
    const source = options.standInUrl ? ' (From a scripted stand-in, not a model.)' : '';
    return [{ check: judgement.verdict, problem: { ...problem, message: message + source, modelJudged: true } }];
  });
}
