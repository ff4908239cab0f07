import { isFailure } from '../../system/file-system.ts';
import type { Check } from '../check.ts';
import { surprisesOf } from './surprises.ts';

export const textMisread: Check = {
  id: 'text-misread',
  severity: 'warning',
  summary: 'A host sends a file, but not as it was written.',
  explanation:
    'Hosts read every file as UTF-8, so one saved as UTF-16, as Windows PowerShell does with `>`, reaches the model ' +
    'garbled. Gemini CLI takes any `@word` outside code for an import, and puts an error notice in its place.',
  bad: { files: { 'repo/GEMINI.md': '- Import buttons from @acme/ui only.\n' } },
  good: { files: { 'repo/GEMINI.md': '- Import buttons from `@acme/ui` only.\n' } },
  run: (survey) =>
    surprisesOf(survey, 'misread', (file) => {
      const bytes = survey.machine.fs.read(file);
      return !isFailure(bytes) && bytes.includes(0) ? 'Save it as UTF-8 text.' : 'Put the word in backticks.';
    }),
};
