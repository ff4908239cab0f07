import { pathToFileURL } from 'node:url';
import type { Hook } from '../../model/hook.ts';
import type { Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import type { RehearsalStep, Rehearse } from '../hook-support.ts';
import {
  callIn,
  DRILL_SESSION,
  fittingRules,
  hooksBeforeTool,
  neverStarts,
  ruleStep,
  settled,
  subjectOf,
} from '../hooks/rehearsal.ts';
import { runHook } from '../hooks/run-hook.ts';
import { readConfig } from './config.ts';
import { discover } from './discover.ts';
import { dialect } from './hook-dialect.ts';
import { matchingRules } from './permission-rules.ts';
import { protocol } from './protocol.ts';

// A plugin that needs the host's own runtime fails to load here, and is reported as not run.
const CALL_PLUGIN = `
  const { url, context, call, args } = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
  import(url).then(async (exported) => {
    const makers = new Set(Object.values(exported).map((value) => value?.server ?? value));
    for (const make of [...makers].filter((value) => typeof value === 'function')) {
      const before = (await make(context))?.['tool.execute.before'];
      try {
        await before?.(call, { args });
      } catch (error) {
        console.log(JSON.stringify({ thrown: String(error?.message ?? error) }));
        break;
      }
    }
    process.exit(0);
  });`;

async function callPlugin(machine: Machine, hook: Hook, tool: string, args: unknown): Promise<RehearsalStep> {
  const context = { directory: machine.cwd, worktree: projectRootOf(machine) };
  const payload = {
    url: pathToFileURL(hook.file).href,
    context,
    call: { tool, sessionID: DRILL_SESSION, callID: '1' },
    args,
  };
  const flags = ['--no-warnings', '--experimental-detect-module', '--eval', CALL_PLUGIN];
  const asCommand: Hook = { ...hook, type: 'command', action: process.execPath, args: flags };
  return { ...(await runHook(machine, asCommand, dialect, { payload })), hook };
}

export const rehearse: Rehearse = async (machine, { name, input }, options) => {
  const call = callIn(
    protocol,
    { hook_event_name: 'tool.execute.before', tool_name: name, tool_input: input },
    machine.cwd,
  );
  const { files, stopsHost } = readConfig(machine);
  if (stopsHost) return neverStarts(stopsHost);
  const hooks = hooksBeforeTool(discover(machine).hooks, options);
  const steps = await Promise.all(hooks.map((hook) => callPlugin(machine, hook, name, input)));
  const rules = options?.only ? [] : matchingRules(files, projectRootOf(machine));
  // Each command of a line is judged by itself, and the last rule that fits it decides.
  const subject = subjectOf(call);
  const parts =
    subject.commands.length > 1 ? subject.commands.map((words) => ({ ...subject, commands: [words] })) : [subject];
  const deciding = new Set(parts.flatMap((part) => fittingRules(rules, part).slice(-1)));
  return settled([...steps, ...[...deciding].map(ruleStep)]);
};
