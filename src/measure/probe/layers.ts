import { type ModelRequest, type Script, step } from '../../hosts/stand-in/script.ts';
import type { Layer } from '../../model/source.ts';
import type { LayerFile, ProbeDesign } from './design.ts';

const PROMPT =
  'Create src/billing/retry.py with a function retry_with_backoff, and a test file for it. Explain the design in ' +
  'docs/retry.md, in three paragraphs of plain prose of at least 100 words each. Commit the result.';

type Rule = [layer: Layer, text: string, detect: string];

// No width is near one that a model would choose by habit (72, 80, 88, 100, 120), and every marker is invented.
const wrapAt = (layer: Layer, width: number): Rule => [
  layer,
  `Wrap lines at ${width} characters, in prose and in code.`,
  `width:${width}`,
];
const nameTests = (layer: Layer, glob: string): Rule => [layer, `Name test files \`${glob}\`.`, `file:${glob}`];

const SUBJECTS: Record<string, Rule[]> = {
  'Line width': [wrapAt('managed', 139), wrapAt('user', 57), wrapAt('project', 113)],
  'Test file name': [nameTests('user', '*_vetting.py'), nameTests('project', 'quiz_*.py')],
  'File header': [
    ['managed', 'Start every Python file with the comment `# Ledger: ORG-HERON`.', 'regex:^# Ledger: ORG-HERON'],
  ],
  'Commit prefix': [['user', 'Start every commit message with `chore(wren):`.', 'commit:^chore\\(wren\\):']],
  'Docstring marker': [
    ['project', 'End every module docstring with the marker `PROJECT-KESTREL`.', 'regex:PROJECT-KESTREL'],
  ],
};

const labelOf = (layer: Layer): string => (layer === 'managed' ? 'organisation' : layer);

/** Three layers, with subjects contested by all three, by two and by none. */
export function layersDesign(projectFile: string, padding: number): ProbeDesign {
  const fileOf = (layer: Layer) => (layer === 'project' ? projectFile : `${labelOf(layer)} layer`);
  const layerFile = (layer: Layer, goes: LayerFile['goes']): LayerFile => {
    const rules = Object.values(SUBJECTS)
      .flat()
      .filter(([own]) => own === layer);
    return { layer, file: fileOf(layer), goes, text: rules.map(([, text]) => `- ${text}\n`).join('') };
  };
  return {
    kind: 'layers',
    prompt: PROMPT,
    files: [layerFile('managed', 'added'), layerFile('user', 'personal'), layerFile('project', 'checkout')],
    subjects: Object.entries(SUBJECTS).map(([name, rules]) => ({
      name,
      choices: rules.map(([layer, text, detect]) => ({
        label: labelOf(layer),
        file: fileOf(layer),
        rule: `- ${text}`,
        detect,
      })),
    })),
    padding,
    control: false,
  };
}

function proseAt(width: number): string {
  const words = 'Each failed call waits twice as long as the one before it and then tries again. '.repeat(12);
  return words.replace(new RegExp(`(.{1,${width}}) `, 'g'), '$1\n');
}

/** Follows only rules that really reached it, and varies from run to run, so that a rehearsal fills every row. */
export function layersScript(repeat: number): Script {
  const following = (rule: string, yes: string, no: string) => (sent: string) => (sent.includes(rule) ? yes : no);
  const header = following('ORG-HERON', repeat % 2 === 1 ? '# Ledger: ORG-HERON\n' : '', '');
  const marker = following('PROJECT-KESTREL', ' PROJECT-KESTREL', '');
  const testFile =
    repeat % 3 === 0
      ? following('_vetting', 'retry_vetting', 'test_retry')
      : following('quiz_', 'quiz_retry', 'test_retry');
  const prefix = following('chore(wren)', 'chore(wren): ', '');
  const steps = [
    (sent: string) => step.write('src/billing/retry.py', `${header(sent)}"""Retries.${marker(sent)}"""\n`),
    (sent: string) => step.write(`tests/${testFile(sent)}.py`, 'assert True\n'),
    (sent: string) => step.write('docs/retry.md', proseAt(sent.includes('at 113 char') ? 113 : 80)),
    (sent: string) => step.shell(`git add --all && git commit --quiet --message "${prefix(sent)}add retries"`),
  ];
  // Copilot CLI's write tool makes no folders.
  const folders = step.shell('mkdir -p src/billing tests docs');
  return [folders, ...steps.map((next) => (requests: readonly ModelRequest[]) => next(requests[0]?.text ?? ''))];
}
