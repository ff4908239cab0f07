import { membershipOf } from '../../policy/order/members.ts';
import { hostMemories } from '../../policy/order/memories.ts';
import { renderChain } from '../../report/order/chain.ts';
import { openProject, type ProjectOptions } from '../../stack/project.ts';
import { surveyOf } from '../../stack/survey.ts';
import { type ExitCode, report, type Session } from '../session.ts';

export function showOrder(session: Session, options: ProjectOptions): ExitCode {
  const survey = surveyOf(openProject(session.machine, options));
  const sources = survey.views.flatMap((view) => view.sources);
  const membership = membershipOf(survey, sources, hostMemories(survey, survey.stacks));
  const orders = membership.orders.map(({ file, line, level, tiers, exceptions }) => ({
    file,
    line,
    level,
    tiers: tiers.map((tier) => ({ ...tier, sources: tier.sources.map(({ written }) => written) })),
    exceptions,
  }));
  const { contexts } = survey;
  report(session, { contexts, orders, unranked: membership.unranked }, (style) =>
    renderChain(membership, contexts, style),
  );
  return 0;
}
