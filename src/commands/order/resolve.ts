import { directiveFromArgument, directivesFromJson } from '../../policy/order/directive-input.ts';
import { type Resolution, resolveDirectives, type Standing } from '../../policy/order/resolve.ts';
import { runScenarios } from '../../policy/order/scenarios.ts';
import { renderResolution, renderScenarios } from '../../report/order/rulings.ts';
import { openProject, type ProjectOptions } from '../../stack/project.ts';
import { surveyOf } from '../../stack/survey.ts';
import { RuleholdError } from '../../system/errors.ts';
import { decodeText } from '../../system/text.ts';
import { type ExitCode, report, type Session, tell } from '../session.ts';

function standingAsJson({ directive: { from, line }, instruction, tier }: Standing) {
  const origin = line === undefined ? { from } : { file: from, line };
  return { ...origin, text: instruction, tier: tier?.name ?? null, rank: tier?.rank ?? null };
}

const asJson = ({ subject, winner, undecided, losers, ignored, why }: Resolution) => ({
  subject,
  winner: winner ? standingAsJson(winner) : null,
  why,
  losers: losers.map((loser) => ({ ...standingAsJson(loser), why: loser.why, decidedAt: loser.place })),
  undecided: undecided.map(standingAsJson),
  ignored: ignored.map(({ from, text }) => ({ from, text })),
});

export async function resolve(session: Session, written: string[], options: ProjectOptions): Promise<ExitCode> {
  const { machine, streams } = session;
  const survey = surveyOf(openProject(machine, options));
  if (written.length === 0 && streams.ask) tell(session, 'Reading a JSON list of directives; end it with Ctrl-D.');
  const directives =
    written.length > 0
      ? written.map((argument) => directiveFromArgument(machine, argument))
      : directivesFromJson(decodeText(await streams.readInput()));
  const sources = survey.views.flatMap((view) => view.sources);
  const resolutions = resolveDirectives(directives, survey, { base: machine.cwd, sources });
  report(session, { rulings: resolutions.map(asJson) }, (style) =>
    resolutions.flatMap((resolution, index) => [...(index === 0 ? [] : ['']), ...renderResolution(resolution, style)]),
  );
  return resolutions.every(({ winner }) => winner) ? 0 : 1;
}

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
