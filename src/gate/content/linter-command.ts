import path from 'node:path';
import { RuleholdError } from '../../system/errors.ts';
import type { Env } from '../../system/machine.ts';
import { type ProcessResult, runProcess } from '../../system/process.ts';
import { shortened } from '../../system/words.ts';
import type { LintJob, TextFinding } from './finding.ts';
import { readLinterOutput } from './linter-output.ts';
import { withoutSuppressions } from './suppressions.ts';

const PROJECT_PROGRAMS = ['node_modules/.bin', '.venv/bin', '.venv/Scripts'];

/** No shell reads the command, so no file name can become part of one. */
function wordsOf(command: string): string[] {
  const unquoted = command.replace(/"[^"]*"|'[^']*'/g, '');
  if (/["'|&;<>`]|\$[({\w]/.test(unquoted)) {
    throw new RuleholdError(`The linter's command \`${command}\` has shell syntax, but runs without a shell.`, {
      remedy: 'It belongs in a script that the command names.',
    });
  }
  const words = command.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function withProjectPrograms(env: Env, root: string): Env {
  const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  const folders = [...PROJECT_PROGRAMS.map((folder) => path.join(root, folder)), env[name]];
  return { ...env, [name]: folders.filter(Boolean).join(path.delimiter), NO_COLOR: '1' };
}

function failureOf(program: string, { ending, status, stdout, stderr }: ProcessResult): RuleholdError {
  const linter = `The linter \`${program}\``;
  if (ending === 'timed-out') return new RuleholdError(`${linter} did not finish in time.`);
  if (ending === 'not-started') {
    return new RuleholdError(`${linter} could not be started (${stderr}).`, {
      remedy: 'It must be installed and on the PATH.',
    });
  }
  const said = shortened((stderr.trim() || stdout.trim()).replace(/\s+/g, ' '), 400);
  const what = ending === 'exited' ? `exited with status ${status} and no finding that can be read` : 'was killed';
  return new RuleholdError(`${linter} ${what}${said ? `: ${said}` : '.'}`);
}

async function lintFile(command: string, file: string, job: LintJob): Promise<TextFinding[]> {
  const { machine, root, deadline, texts, ignoreSuppressions } = job;
  const text = texts.get(file) ?? '';
  // The path is absolute, so it cannot be taken for an option.
  const [program = '', ...args] = wordsOf(command).map((word) => word.replaceAll('{file}', () => file));
  const result = await runProcess(program, args, {
    cwd: root,
    env: { ...withProjectPrograms(machine.env, root), RULEHOLD_FILE: file },
    input: ignoreSuppressions ? withoutSuppressions(text, deadline) : text,
    timeoutMs: Math.max(1, deadline - Date.now()),
  });
  if (result.ending !== 'exited') throw failureOf(program, result);
  const printed = readLinterOutput(result.stdout, file);
  const findings = printed.length > 0 ? printed : readLinterOutput(result.stderr, file);
  if (findings.length === 0 && result.status !== 0) throw failureOf(program, result);
  return findings;
}

export async function lintByCommand(command: string, job: LintJob): Promise<TextFinding[]> {
  const findings: TextFinding[][] = [];
  for (const file of job.files) findings.push(await lintFile(command, file, job));
  return findings.flat();
}
