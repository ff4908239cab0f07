import { runScenarios } from '../../policy/order/scenarios.ts';
import { renderScenarios } from '../../report/order/scenarios.ts';
import { openProject } from '../../stack/project.ts';
import { RuleholdError } from '../../system/errors.ts';
import { type ExitCode, report, type Session } from '../session.ts';

export function testScenarios(session: Session): ExitCode {
  const scenarios = runScenarios(openProject(session.machine));
  if (scenarios.length === 0) {
    throw new RuleholdError('The policy has no scenarios, so nothing was tested.', {
      remedy: 'Add some under "scenarios"; each preset of `rulehold init` has examples.',
    });
  }
  report(session, { scenarios }, (style) => renderScenarios(scenarios, style));
  return scenarios.every(({ passed }) => passed) ? 0 : 1;
}
