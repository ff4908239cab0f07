import { ordersForScenariosIn, type Scenario, UNDECIDED } from '../../model/order.ts';
import type { Place } from '../../model/place.ts';
import { withInteractive } from '../contexts.ts';
import { resolveDirectives } from './resolve.ts';
import type { Setting } from './tiers.ts';

export interface ScenarioResult extends Place {
  name: string;
  passed: boolean;
  /** A directive's id, or `undecided`. */
  expected: string;
  actual: string;
  why: string;
  /** When it fails and an exception could make it pass: that exception's two tiers. */
  wouldPassWith?: { tier: string; beats: string };
}

/** A scenario takes no context, date or personal order from the machine that runs it, so a team gets one result. */
function runScenario({ policy, machine }: Setting, scenario: Scenario): ScenarioResult {
  const { file, line, name, base, winner: expected } = scenario;
  const now = Date.now();
  const directives = scenario.directives.map(({ id, from, tier, says, ageMs = NaN }) => {
    return { id, from, tier, text: says, time: now - ageMs };
  });
  const orders = ordersForScenariosIn(file, policy.orders);
  const setting = { policy: { ...policy, orders }, machine, now, contexts: withInteractive(scenario.contexts) };
  const [resolution] = resolveDirectives(directives, setting, { base });
  const { winner, losers, why } = resolution ?? { losers: [], why: 'it has no directives' };
  const actual = winner?.directive.id ?? UNDECIDED;
  const result = { file, line, name, passed: actual === expected, expected, actual, why };

  const [higher, lower] = [winner?.tier, losers.find(({ directive }) => directive.id === expected)?.tier];
  const canExcept = higher && lower && higher.file === lower.file && higher.rank < lower.rank;
  if (!canExcept || higher.locked || lower.descriptive) return result;
  return { ...result, wouldPassWith: { tier: lower.name, beats: higher.name } };
}

export const runScenarios = (setting: Setting): ScenarioResult[] =>
  (setting.policy.scenarios ?? []).map((scenario) => runScenario(setting, scenario));

export function remedyFor({ wouldPassWith: exception }: ScenarioResult): string {
  if (!exception) return 'Change the order, or the winner that the scenario expects.';
  return `If it is meant, add to "exceptions": { tier: ${exception.tier}, beats: ${exception.beats} }`;
}
