import type { Order, Tier, TierSource } from '../../model/order.ts';
import { sectionsOf } from '../../markdown/sections.ts';
import { logFileOf } from '../../policy/order/memories.ts';
import { sectionsTitled } from '../../policy/order/sections.ts';
import { filesAt, isExpectedHere, isGlob, rootedPath } from '../../policy/paths.ts';
import type { Survey } from '../../stack/survey.ts';
import { nearestName } from '../../system/suggest.ts';
import { peekText } from '../../system/text.ts';
import type { Check, Problem } from '../check.ts';

function problemsWith(survey: Survey, order: Order, tier: Tier, source: TierSource): Problem[] {
  if (source.kind !== 'file' || isGlob(source.path)) return [];
  const { machine, root } = survey;
  const { path, section } = source;
  const { start: file } = rootedPath(machine, order.base, path);
  const locations: Problem['locations'] = [{ file: order.file, line: source.line }];
  const consequence = `the tier "${tier.name}" ${tier.locked ? 'locks' : 'takes'} nothing from it`;
  if (!machine.fs.stat(file)) {
    if (!isExpectedHere(order.level, root, file) || file === logFileOf(survey)) return [];
    const message = `${path} does not exist, so ${consequence}.`;
    return [
      { message, remedy: 'Correct the path, or remove it.', locations, severity: source.injected ? 'note' : undefined },
    ];
  }
  const texts = filesAt(machine, order.base, path).map((found) => peekText(machine.fs, found) ?? '');
  if (section === undefined || texts.some((text) => sectionsTitled(text, section).length > 0)) return [];
  const nearest = nearestName(
    section,
    texts.flatMap(sectionsOf).map(({ heading }) => heading),
  );
  const remedy = nearest === undefined ? 'Restore the heading, or name the new one.' : `Did you mean "${nearest}"?`;
  return [{ message: `${path} has no section "${section}", so ${consequence}.`, remedy, locations }];
}

const POLICY = 'version: 1\norder:\n  - { tier: hard-rules, from: "AGENTS.md#Hard rules", locked: true }\n';

export const orderSourceMissing: Check = {
  id: 'order-source-missing',
  severity: 'warning',
  summary: 'A tier names a file or a section that does not exist.',
  explanation:
    'When a heading is renamed, its rules drop to a lower tier and lose their lock, and the gate goes on working ' +
    'without them. Globs may match nothing, and a file may be absent if it is a personal one that a project names, ' +
    'or a repository file that a personal or managed policy names. A missing injected file is a note, since the runner may bring it.',
  bad: { files: { 'repo/rulehold.yaml': POLICY, 'repo/AGENTS.md': '# Ground rules\n\nNever push to main.\n' } },
  good: { files: { 'repo/rulehold.yaml': POLICY, 'repo/AGENTS.md': '# Hard rules\n\nNever push to main.\n' } },
  run: (survey) =>
    (survey.policy.orders ?? []).flatMap((order) =>
      order.tiers.flatMap((tier) => tier.sources.flatMap((source) => problemsWith(survey, order, tier, source))),
    ),
};
