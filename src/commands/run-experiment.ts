import path from 'node:path';
import { hostVersion } from '../hosts/headless/run.ts';
import { agentName, drivenHostOf } from '../measure/runner/agent.ts';
import type { Experiment } from '../measure/runner/experiment.ts';
import { planFor, type Shard } from '../measure/runner/plan.ts';
import { readResults, type Results, type Shapes } from '../measure/runner/records.ts';
import { runPlan, type RunSettings, workLeft } from '../measure/runner/run.ts';
import type { Stop } from '../measure/runner/schedule.ts';
import type { Agent, Plan } from '../model/run.ts';
import { renderPlan, renderProgress } from '../report/runs.ts';
import { RuleholdError } from '../system/errors.ts';
import { resolvePath, statePath } from '../system/machine.ts';
import { counted } from '../system/words.ts';
import { withScratch } from '../workspace/scratch.ts';
import { confirm, type Session, tell } from './session.ts';

/** The flags that `addRunOptions` declares. */
export interface RunOptions {
  host?: string;
  command?: string;
  model?: string;
  runs: number;
  parallel: number;
  /** In seconds. */
  timeout: number;
  maxCost?: number;
  maxTokens?: number;
  out?: string;
  shard?: Shard;
  dryRun?: boolean;
  yes?: boolean;
}

function folderFor({ machine }: Session, plan: Plan, out: string | undefined): string {
  const folder =
    out === undefined ? statePath(machine, 'runs', `${plan.kind}-${plan.id}`) : resolvePath(machine, machine.cwd, out);
  if (folder !== undefined) return folder;
  throw new RuleholdError('There is no home folder to keep the records in.', { remedy: 'Name a folder with --out.' });
}

/** Runs that a cap left unmade are the user's choice. Any other stop is a failure. */
function explainStop(session: Session, { setback, error = '' }: Stop): void {
  if (setback === 'cap')
    return tell(session, 'Stopped at the spending cap. Raise it and run the same command to go on.');
  const [cause, remedy] =
    setback === 'rate-limit'
      ? ['The rate limit did not lift', 'Run the same command later']
      : [
          'The agent failed twice before it did anything',
          'Check that it is signed in or has its API key, and run the same command',
        ];
  throw new RuleholdError(`${cause} (${error.replace(/\.$/, '')}).`, {
    remedy: `${remedy}: the runs so far are kept.`,
  });
}

async function makeRuns(
  session: Session,
  plan: Plan,
  { arms, armsInWords }: Experiment<unknown, unknown>,
  folder: string,
  options: RunOptions,
) {
  const { machine, style } = session;
  const { parallel, shard, maxCost: maxCostUsd, maxTokens } = options;
  const host = drivenHostOf(plan.agent);
  const settings: RunSettings = { folder, shard, parallel, maxCostUsd, maxTokens, timeoutMs: options.timeout * 1000 };
  const { slots, total } = workLeft(plan, settings);
  if (slots.length === 0 && total > 0) {
    const choices = 'Raise --runs to add to them, or name a new --out to start afresh.';
    return tell(session, `These runs are already recorded in ${style.path(folder)}`, choices, '');
  }

  settings.hostVersion = host && (await hostVersion(host, machine));
  const keepsRecords = !plan.rehearsal || options.out !== undefined;
  const agent = agentName(plan.agent);
  tell(
    session,
    ...renderPlan({ plan, settings, agent, arms: armsInWords, total, left: slots.length, keepsRecords }, style),
    '',
  );
  if (!plan.rehearsal) await confirm(session, `Spend tokens on ${counted(slots.length, 'run')}?`, options.yes);

  const onInterrupt = () => keepsRecords && tell(session, '', 'Stopped. Run the same command to go on from here.');
  process.on('exit', onInterrupt);
  const stop = await runPlan(machine, plan, arms, settings, (progress) =>
    tell(session, renderProgress(progress, total, style)),
  ).finally(() => process.off('exit', onInterrupt));
  if (stop) explainStop(session, stop);
  if (shard) tell(session, `This is one shard. \`rulehold ${plan.kind} report DIR...\` adds them up.`);
  tell(session, '');
}

/** Shows the plan, asks, makes the runs that are not recorded yet, and returns all the records of the plan's folder. */
export function runExperiment<Design, Score>(
  session: Session,
  { experiment, shapes, agent }: { experiment: Experiment<Design, Score>; shapes: Shapes<Design, Score>; agent: Agent },
  options: RunOptions,
): Promise<Results<Design, Score>> {
  const plan = planFor(experiment, { agent, rehearsal: options.dryRun ?? false, runs: options.runs });
  const runIn = async (folder: string) => {
    await makeRuns(session, plan, experiment, folder, options);
    return readResults(session.machine.fs, [folder], shapes);
  };
  if (options.dryRun && options.out === undefined)
    return withScratch(session.machine, (scratch) => runIn(path.join(scratch, 'records')));
  return runIn(folderFor(session, plan, options.out));
}

/** The merged records in the folders that a `report` command names. */
export function resultsIn<Design, Score>(
  { machine }: Session,
  [first = '.', ...more]: readonly string[],
  shapes: Shapes<Design, Score>,
): Results<Design, Score> {
  const resolved = (folder: string) => resolvePath(machine, machine.cwd, folder);
  return readResults(machine.fs, [resolved(first), ...more.map(resolved)], shapes);
}
