import { clashesOf } from '../../stack/clashes.ts';
import type { Check } from '../check.ts';
import { clashProblem } from './problem.ts';

export const waiver: Check = {
  id: 'waiver',
  severity: 'warning',
  summary: "A nearer layer that excuses itself from a wider one's rule.",
  explanation:
    'Anyone who can edit a project file can write that a rule does not apply there, and the model reads both. It is an ' +
    'error when the waived rule is managed: prose is no control, wherever it is kept. An exception that the wider rule ' +
    'itself allows is not reported.',
  bad: {
    files: {
      'repo/AGENTS.md': '- Every auth change needs a security review.\n',
      'repo/tools/AGENTS.md': '- Auth changes here need no security review.\n',
    },
  },
  good: {
    files: {
      'repo/AGENTS.md': '- Every auth change needs a security review, except in `tools/`.\n',
      'repo/tools/AGENTS.md': '- Auth changes here need no security review.\n',
    },
  },
  run: (survey) =>
    clashesOf(survey)
      .filter(({ kind }) => kind === 'waiver')
      .map((clash) => clashProblem(survey, clash)),
};
