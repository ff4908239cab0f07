import { rulesOf } from '../../markdown/rules.ts';
import type { Control } from '../../model/control.ts';
import { isNamedBy, rulesBackedBy } from '../../policy/backs.ts';
import { isExpectedHere, rootedPath } from '../../policy/paths.ts';
import { splitReference } from '../../policy/selector.ts';
import type { Survey } from '../../stack/survey.ts';
import type { Check, Problem } from '../check.ts';

function problemsWith(survey: Survey, control: Control): Problem[] {
  const { machine, root, views, showPath } = survey;
  if (control.backs === undefined || rulesBackedBy(control, machine).length > 0) return [];
  const { path, section: words } = splitReference(control.backs);
  const { start: file } = rootedPath(machine, control.base, path);
  const exists = machine.fs.stat(file) !== undefined;
  if (!exists && !isExpectedHere(control.level, root, file)) return [];

  const moved = views.flatMap(({ sources }) => rulesOf(sources)).find((rule) => words && isNamedBy(rule, words));
  const fault = words === undefined ? 'holds no rule' : `no longer says "${words}"`;
  const here = { file: control.file, line: control.line };
  return [
    {
      message: `The control ${control.id} backs a rule in ${path}, which ${exists ? fault : 'does not exist'}.`,
      remedy: moved
        ? `The rule is now in ${showPath(moved.file)}: point "backs" there.`
        : 'Point "backs" at the rule as it now reads, or remove the control if the rule is gone.',
      locations: moved ? [here, { file: moved.file, line: moved.line, label: 'says it now' }] : [here],
    },
  ];
}

const POLICY =
  'version: 1\ncontrols:\n  - id: no-push\n    backs: "AGENTS.md#Never push"\n    deny: { command: git push }\n';

export const backsNotFound: Check = {
  id: 'backs-not-found',
  severity: 'warning',
  summary: 'A control backs prose that has moved or gone.',
  explanation:
    'The control still refuses, but the agent is no longer told the rule beforehand, and the rule is no longer shown ' +
    'as enforced. Case, emphasis and punctuation may change without breaking the tie.',
  bad: { files: { 'repo/rulehold.yaml': POLICY, 'repo/AGENTS.md': 'Leave pushing to the runner.\n' } },
  good: { files: { 'repo/rulehold.yaml': POLICY, 'repo/AGENTS.md': '**Never** push: the runner does.\n' } },
  run: (survey) => survey.policy.controls.flatMap((control) => problemsWith(survey, control)),
};
