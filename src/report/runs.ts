import type { Provenance } from '../measure/runner/provenance.ts';
import type { RunSettings } from '../measure/runner/run.ts';
import type { Progress } from '../measure/runner/schedule.ts';
import type { Interval } from '../measure/statistics/proportion.ts';
import type { Plan } from '../model/run.ts';
import { counted, listed, withCommas } from '../system/words.ts';
import { clip, printableLine, type Style, wrap } from './terminal.ts';

export const REHEARSAL_LABEL = 'Rehearsal with a scripted stand-in: no model was measured.';

export const points = (share: number): number => Math.round(share * 100);
export const range = ({ low, high }: Interval): string => `${points(low)}-${points(high)}%`;

const dollars = (amount: number): string => `$${amount.toFixed(2)}`;

function duration(ms: number): string {
  if (ms < 90_000) return `${Math.max(1, Math.round(ms / 1000))} s`;
  return ms < 5_400_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

export interface PlanView extends Pick<Provenance, 'agent'> {
  plan: Plan;
  settings: RunSettings;
  /** In words, where their names would not do. */
  arms: string | undefined;
  /** This shard's runs, and how many of them are still to be made. */
  total: number;
  left: number;
  keepsRecords: boolean;
}

function costOf({ plan, settings: { maxCostUsd, maxTokens } }: PlanView): string {
  if (plan.rehearsal) return "none: this is a rehearsal, with a script in the model's place";
  const caps = [
    ...(maxCostUsd === undefined ? [] : [dollars(maxCostUsd)]),
    ...(maxTokens === undefined ? [] : [`${withCommas(maxTokens)} tokens`]),
  ];
  return `your own account's tokens, ${caps.length > 0 ? `up to ${listed(caps, 'or')}` : 'with no cap (--max-cost, --max-tokens)'}`;
}

/** What is about to be run, shown before anything is spent. */
export function renderPlan(view: PlanView, style: Style): string[] {
  const { plan, settings, agent, arms = listed(plan.arms), total, left } = view;
  const { shard, hostVersion, parallel, timeoutMs, folder } = settings;
  const runs = [
    plan.arms.length > 1
      ? `${withCommas(plan.runs * plan.arms.length)}, interleaved: ${plan.runs} each of ${arms}`
      : String(plan.runs),
    ...(shard ? [`${total} in shard ${shard.index} of ${shard.count}`] : []),
    ...(left < total ? [`${total - left} already recorded, ${left} to make`] : []),
  ];
  const rows = {
    Agent: [`${agent} ${hostVersion ?? ''}`.trim(), plan.agent.model ?? []].flat().join(', '),
    Runs: runs.join('; '),
    Pace: `${parallel} at a time, each stopped after ${duration(timeoutMs)}`,
    Cost: costOf(view),
    ...(!plan.rehearsal && {
      Access: 'it edits and runs commands as you, without asking, in a scratch checkout and home',
    }),
    ...(view.keepsRecords && { Records: style.path(folder) }),
  };
  return [
    style.colors.bold(`Plan ${plan.id}`),
    ...Object.entries(rows).flatMap(([label, text]) =>
      wrap(printableLine(text), style.width, `  ${label.padEnd(9)}`, ' '.repeat(11)),
    ),
  ];
}

export function renderProgress(progress: Progress, total: number, { width }: Style): string {
  if (progress.event === 'waiting') {
    const line =
      progress.setback === 'rate-limit'
        ? `Rate limit; waiting ${duration(progress.ms)}.`
        : `Trying again after: ${progress.error}`;
    return clip(printableLine(line), width);
  }
  const { record, left, etaMs, costUsd } = progress;
  const ending = record.scoreError === undefined ? record.ending.replace('-', ' ') : 'could not be scored';
  const remarks = [
    ...(costUsd > 0 ? [`${dollars(costUsd)} so far`] : []),
    ...(left > 0 ? [`about ${duration(etaMs)} left`] : []),
  ];
  const count = `${String(total - left).padStart(String(total).length)}/${total}`;
  return [`[${count}] ${printableLine(record.arm)} #${record.repeat} ${ending}`, ...remarks].join(', ');
}

/** "Claude Code 2.1.358, some-model, 2026-03-01". */
export function describeSource({
  agent,
  hostVersions,
  models,
  date,
}: Pick<Provenance, 'agent' | 'hostVersions' | 'models' | 'date'>): string {
  return [`${agent} ${listed(hostVersions)}`.trim(), listed(models) || 'model not reported', date ?? []]
    .flat()
    .join(', ');
}

/** What a reader must know before trusting the counts. */
export function caveatsOf({ approximations, missing, cutLines, hostVersions }: Provenance): string[] {
  return [
    ...(missing > 0 ? [`The plan has ${counted(missing, 'more run')} with no record yet.`] : []),
    ...(cutLines > 0
      ? [`Skipped: ${counted(cutLines, 'line')} of the records, cut short by a kill or a full disk.`]
      : []),
    ...(hostVersions.length > 1 ? ['The version of the host changed between runs.'] : []),
    ...approximations,
  ];
}

/** The head of a report on runs. */
export function renderProvenance(provenance: Provenance, { colors, width }: Style): string[] {
  const { rehearsal, runs, costUsd } = provenance;
  const line = `${describeSource(provenance)}: ${counted(runs, 'run')}${costUsd > 0 ? `, ${dollars(costUsd)}` : ''}`;
  return [
    ...(rehearsal ? wrap(REHEARSAL_LABEL, width).map((part) => colors.yellow(part)) : []),
    ...wrap(printableLine(line), width).map((part) => colors.bold(part)),
  ];
}
