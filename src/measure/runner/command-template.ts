import path from 'node:path';
import type { HostRequest } from '../../hosts/driver.ts';
import { type HostRun, runOf } from '../../hosts/headless/run.ts';
import { RuleholdError } from '../../system/errors.ts';
import { runProcess } from '../../system/process.ts';
import { writeFiles } from '../../workspace/scratch.ts';
import type { RunPlace } from './experiment.ts';

const VARIABLES: Record<string, string> = {
  prompt: 'RULEHOLD_PROMPT',
  'prompt-file': 'RULEHOLD_PROMPT_FILE',
  model: 'RULEHOLD_MODEL',
};
const PLACEHOLDER = /(["']?)\{(prompt|prompt-file|model)\}\1/g;

export function checkTemplate(template: string, model: string | undefined): void {
  if (template.trim() === '')
    throw new RuleholdError('--command is empty.', { remedy: 'Give the command that starts the agent.' });
  if (template.includes('{model}') && model === undefined) {
    throw new RuleholdError('--command holds {model}, and no model is named.', { remedy: 'Pass --model.' });
  }
}

/** Runs any agent through `sh`. Placeholders become quoted variables, so a prompt is never read as shell code. */
export async function runTemplate(
  template: string,
  { machine, aside }: RunPlace,
  request: HostRequest,
): Promise<HostRun> {
  const { prompt, model, timeoutMs = Infinity, signal, onStart } = request;
  writeFiles(aside, { 'prompt.txt': prompt });
  const line = template.replace(PLACEHOLDER, (_all, _quote, name: string) => `"$${VARIABLES[name]}"`);
  const env = {
    ...machine.env,
    PWD: machine.cwd,
    RULEHOLD_PROMPT: prompt,
    RULEHOLD_PROMPT_FILE: path.join(aside, 'prompt.txt'),
    RULEHOLD_MODEL: model,
  };
  const input = /\{prompt(-file)?\}/.test(template) ? undefined : prompt;
  const result = await runProcess('sh', ['-c', line], { cwd: machine.cwd, env, input, timeoutMs, signal, onStart });
  const said = result.stdout.trim();
  return runOf(result, { calls: [], replies: said === '' || result.status !== 0 ? [] : [said], turns: 0, model });
}
