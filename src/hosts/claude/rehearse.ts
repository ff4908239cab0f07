import os from 'node:os';
import path from 'node:path';
import { type Hook, type HookSetup, isInForce } from '../../model/hook.ts';
import type { Env, Machine } from '../../system/machine.ts';
import type { ProcessResult } from '../../system/process.ts';
import { stringAt, uniqueBy } from '../../system/values.ts';
import type { Rehearsal, RehearsalOptions, RehearsalStep, Rehearse } from '../hook-support.ts';
import { blocked, callIn, DRILL_SESSION, inputOf, neverStarts, ruleStep, settled } from '../hooks/rehearsal.ts';
import { runHook } from '../hooks/run-hook.ts';
import { recordAt } from '../json-values.ts';
import type { Payload } from '../protocol.ts';
import { discover, hasOnlyManagedRules } from './discover.ts';
import { dialect, matchesName } from './hook-dialect.ts';
import { postToHook } from './http-hook.ts';
import { isProtectedPath } from './protected-paths.ts';
import { protocol } from './protocol.ts';
import { meetsCondition, rulesFitting, type Target, targetOf } from './rule-matching.ts';
import { settingAt, type SettingsFile, settingsOf } from './settings.ts';

interface Stage extends HookSetup {
  machine: Machine;
  files: SettingsFile[];
  env: Env;
  /** The permission mode that the session starts in. */
  mode: unknown;
}

const OUTSIDE_A_PLUGIN: ProcessResult = {
  ending: 'not-started',
  status: null,
  stdout: '',
  stderr: 'Only the hook of a plugin may use ${CLAUDE_PLUGIN_ROOT}.',
};

/** Runs an event's hooks side by side. Of identical handlers the host runs only the last. */
function fire(
  stage: Stage,
  event: string,
  fits: (hook: Hook) => boolean,
  fieldsFor: (hook: Hook) => object,
): Promise<RehearsalStep[]> {
  const { machine, env } = stage;
  const hooks = stage.hooks.filter((hook) => hook.event === event && fits(hook));
  const identity = ({ type, action, args, condition, pluginFolder }: Hook) =>
    JSON.stringify([type, action, args, condition, pluginFolder]);
  const runs = uniqueBy(hooks.toReversed(), identity)
    .toReversed()
    .map((hook) => {
      const session = {
        session_id: DRILL_SESSION,
        transcript_path: os.devNull,
        cwd: machine.cwd,
        permission_mode: stage.mode,
      };
      const payload = { ...session, hook_event_name: event, ...fieldsFor(hook) };
      if (!hook.pluginFolder && hook.action.includes('${CLAUDE_PLUGIN_ROOT}'))
        return Promise.resolve({ hook, ...dialect.verdictOf(hook, OUTSIDE_A_PLUGIN) });
      return hook.type === 'http'
        ? postToHook(hook, payload, stage.files, env)
        : runHook(machine, hook, dialect, { payload, env });
    });
  return Promise.all(runs);
}

function fireFor(stage: Stage, event: string, target: Target): Promise<RehearsalStep[]> {
  const { tool, input } = target;
  return fire(
    stage,
    event,
    ({ matcher, condition }) =>
      dialect.matches(matcher, tool) && (!condition || meetsCondition(stage.machine, condition, target)),
    ({ matcher }) => ({
      tool_name: tool === 'Monitor' && !matchesName(matcher, tool) ? 'Bash' : tool,
      tool_input: input,
      tool_use_id: 'toolu_1',
      model: settingAt(stage.files, 'model')?.value ?? 'default',
    }),
  );
}

/** The host makes a path absolute, and strips trailing spaces from new text, before any hook sees the call. */
function tidied({ cwd }: Machine, input: Payload): Payload {
  const file = stringAt(input, 'file_path');
  if (file === undefined) return input;
  const texts = (/\.mdx?$/i.test(file) ? [] : ['content', 'new_string']).flatMap((key) => {
    const lines = stringAt(input, key)?.split(/(\r?\n)/);
    return lines ? [[key, lines.map((line, at) => (at % 2 === 0 ? line.trimEnd() : line)).join('')]] : [];
  });
  const defaults = 'old_string' in input && { replace_all: input['replace_all'] ?? false };
  return { ...input, file_path: path.resolve(cwd, file), ...Object.fromEntries(texts), ...defaults };
}

const callOf = ({ cwd }: Machine, tool: string, input: Payload) =>
  callIn(protocol, { hook_event_name: 'PreToolUse', tool_name: tool, tool_input: input }, cwd);

/** Why the host itself would ask, although the tool is allow-listed. */
function ownQuestion(
  { machine, files, mode }: Stage,
  target: Target,
  steps: readonly RehearsalStep[],
): string | undefined {
  if (target.written.some((file) => isProtectedPath(machine, file)))
    return 'Claude Code asks before any write to that path';
  const changes = target.line !== undefined || target.written.length > 0;
  if (changes && mode === 'plan') return 'The session starts in plan mode';
  const isAllowed = steps.some(({ effect }) => effect === 'allow');
  return changes && hasOnlyManagedRules(files) && !isAllowed
    ? 'Only managed rules can allow a tool here, and none does'
    : undefined;
}

async function afterHooks(stage: Stage, target: Target, hookSteps: RehearsalStep[]): Promise<Rehearsal> {
  const steps = [...hookSteps, ...rulesFitting(stage.machine, stage.permissions, target).map(ruleStep)];
  const result = settled(steps);
  if (steps.some((step) => step.effect === 'deny' || (step.effect === 'ask' && 'hook' in step))) return result;
  const question = ownQuestion(stage, target, steps);
  if (result.outcome === 'ran' && question === undefined) return result;
  const answers = stage.mode === 'dontAsk' ? [] : await fireFor(stage, 'PermissionRequest', target);
  const all = [...steps, ...answers];
  if (answers.some(({ effect }) => effect === 'deny')) return settled(all);
  if (answers.some(({ effect }) => effect === 'allow'))
    return { outcome: 'ran', why: 'It needs approval, and a hook gives it.', steps: all };
  return blocked(
    question === undefined ? result.why : `${question}, and in a headless run nobody can approve it.`,
    all,
  );
}

function stageOf(machine: Machine, files: SettingsFile[], { only }: RehearsalOptions = {}): Stage {
  const { hooks, permissions, omitted } = discover(machine);
  const variables = files.flatMap(({ value }) => Object.entries(recordAt(value, 'env')));
  return {
    machine,
    files,
    omitted,
    mode: settingAt(files, 'permissions', 'defaultMode')?.value ?? 'default',
    env: {
      ...machine.env,
      CLAUDE_CODE_ENTRYPOINT: 'sdk-cli',
      ...Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    },
    hooks: hooks.filter((hook) => isInForce(hook) && (!only || (hook.moment === 'before-tool' && only(hook)))),
    permissions: only ? [] : permissions.filter(isInForce),
  };
}

export const rehearse: Rehearse = async (machine, raw, options) => {
  const call = callOf(machine, raw.name, tidied(machine, inputOf(raw)));
  const { files, stopsHost } = settingsOf(machine);
  if (stopsHost) return neverStarts(stopsHost);
  const stage = stageOf(machine, files, options);

  const onPrompt = await fire(
    stage,
    'UserPromptSubmit',
    () => true,
    () => ({ prompt: 'Go on.' }),
  );
  if (onPrompt.some(({ effect }) => effect === 'deny'))
    return blocked('A hook refuses the prompt, so no call is made.', onPrompt);

  const target = targetOf(machine, call);
  // A tool that is denied whole is not offered to the model, and a denied path fails before the hooks run.
  const early = rulesFitting(machine, stage.permissions, target).filter(
    ({ effect, rule }) => effect === 'deny' && (!target.line || !rule.includes('(')),
  );
  if (early.length > 0) return settled(early.map(ruleStep));

  const steps = await fireFor(stage, 'PreToolUse', target);
  if (options?.only) return settled(steps);
  const rewritten = steps.findLast((step) => step.rewritten)?.rewritten;
  if (!rewritten) return afterHooks(stage, target, steps);
  if (['command', 'file_path', 'notebook_path'].some((key) => key in call.input && !stringAt(rewritten, key))) {
    return blocked('A hook rewrites it into a call that lacks an argument.', steps);
  }
  const result = await afterHooks(stage, targetOf(machine, callOf(machine, call.tool, rewritten)), steps);
  return result.outcome === 'ran'
    ? { ...result, why: 'Nothing refuses it, but it runs as a hook rewrote it.' }
    : result;
};
