import { clashesOf } from '../../stack/clashes.ts';
import type { Check } from '../check.ts';
import { clashProblem } from './problem.ts';

export const conflict: Check = {
  id: 'conflict',
  severity: 'warning',
  summary: 'Two rules that are sent together and cannot both be followed.',
  explanation:
    'Hosts join their layers into one prompt, and none overrides another, so the model picks, and may pick differently ' +
    'each time. This finds another value, the opposite polarity, rival tools, disjoint numbers and reversed order. ' +
    'It leaves alone sibling folders, descriptions, narrower bans and rules that state their own exception. A conflict ' +
    'that the declared order settles is a note, and one that goes against a locked tier is an error.',
  bad: {
    files: {
      'repo/AGENTS.md': '- Install packages with pnpm.\n',
      'repo/web/AGENTS.md': '- Use Yarn for every install.\n',
    },
  },
  good: {
    files: {
      'repo/AGENTS.md': '- Install packages with pnpm, except in `web/`.\n',
      'repo/web/AGENTS.md': '- Use Yarn for every install.\n',
    },
  },
  run: (survey) =>
    clashesOf(survey)
      .filter(({ kind }) => kind !== 'waiver')
      .map((clash) => clashProblem(survey, clash)),
};
