import path from 'node:path';
import { rulesOf } from '../../markdown/rules.ts';
import type { Control } from '../../model/control.ts';
import type { Policy } from '../../model/policy.ts';
import type { Source } from '../../model/source.ts';
import { type FileEdit, planEdit } from '../../system/edits.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { readText } from '../../system/text.ts';
import { uniqueBy } from '../../system/values.ts';
import { controlsBacking } from '../backs.ts';
import { contextNames } from '../contexts.ts';
import { POLICY_NAME } from '../files.ts';
import { injectedSources } from '../injected.ts';
import { loadPolicy } from '../load.ts';
import { distinctRules } from '../order/members.ts';
import { tierOf } from '../order/tiers.ts';
import { listOf, POLICY_VERSION, type WrittenControl } from '../schema.ts';
import { isTitled } from '../wording.ts';
import { hasKey, withControls, withKey } from './extend.ts';
import { type PresetName, PRESETS, type Surroundings } from './presets.ts';
import { type Proposal, proposeControls, type Repository } from './propose.ts';

export interface InitInput extends Repository {
  /** What is sent at the root from the start. */
  atStart: readonly Source[];
  /** All that is sent anywhere in the repository. */
  anywhere: readonly Source[];
  /** The name of the main instruction file, for a repository that has none yet. */
  usualFile: string;
}

export interface InitPlan {
  edit: FileEdit;
  /** The controls added. One that comes from the preset may have no rule. */
  added: (Pick<Proposal, 'control'> & Partial<Proposal>)[];
  notes: string[];
}

const HARD_RULES_TITLES = ['Hard rules', 'Non-negotiables', 'Non-negotiable rules'];

function surroundingsOf({ root, atStart, usualFile }: InitInput): Surroundings {
  const own = atStart.filter(({ file, layer }) => layer === 'project' && isInside(root, file));
  const [hardRules] = rulesOf(own).flatMap(({ file, headings }) =>
    HARD_RULES_TITLES.filter((title) => headings.some((heading) => isTitled(heading, title))).map(
      (title) => `${relativePosix(root, file)}#${title}`,
    ),
  );
  return { mainFile: own[0] ? relativePosix(root, own[0].file) : usualFile, hardRules };
}

function proposalsFor(input: InitInput, policy: Policy): Proposal[] {
  const { machine, atStart, anywhere } = input;
  const setting = { policy, machine, contexts: contextNames(policy) };
  const injected = injectedSources(policy, machine, setting.contexts);
  const always = rulesOf([...atStart, ...injected]);
  const rules = distinctRules(setting, [...always, ...rulesOf(anywhere.filter(({ kind }) => kind !== 'description'))]);
  return proposeControls(input, rules, new Set(always))
    .filter(({ rule }) => !policy.files.some(({ file }) => file === rule.file))
    .filter(({ rule }) => !controlsBacking(rule, policy, machine).some(({ level }) => level === 'project'))
    .map(({ rule, control }) => {
      const contexts = rule.layer === 'injected' ? (tierOf(setting, rule)?.contexts ?? []) : [];
      const { id, backs, ...rest } = control;
      return { rule, control: { id, backs, ...(contexts.length > 0 && { in: contexts }), ...rest } };
    });
}

/** Equal for two controls that refuse the same thing. */
const writtenKey = ({ deny, stop }: WrittenControl): string =>
  stop ? 'stop' : listOf(deny?.command ?? deny?.write).join('\n');

function loadedKey({ guard }: Control): string {
  if (guard.kind === 'command') return guard.commands.join('\n');
  return guard.kind === 'write' ? guard.paths.join('\n') : guard.kind;
}

function newControls(policy: Policy, proposals: Proposal[], ofPreset: WrittenControl[]): InitPlan['added'] {
  const existing = policy.controls.filter(({ level }) => level === 'project');
  const completed = proposals.map(({ rule, control }) => {
    const isTwin = (other: WrittenControl) =>
      writtenKey(other) === writtenKey(control) && String(other.in) === String(control.in);
    return { rule, control: { ...control, ...ofPreset.find(isTwin) } };
  });
  const all = [...completed, ...ofPreset.map((control) => ({ control }))];
  const ids = new Set(existing.map(({ id }) => id));
  return uniqueBy(all, ({ control }) => writtenKey(control))
    .filter(({ control }) => !existing.some((other) => loadedKey(other) === writtenKey(control)))
    .map((proposal) => {
      let { id } = proposal.control;
      for (let suffix = 2; ids.has(id); suffix++) id = `${proposal.control.id}-${suffix}`;
      ids.add(id);
      return { ...proposal, control: { ...proposal.control, id } };
    });
}

/** What `init` would add to the policy at the repository's root. Nothing that is already there changes. */
export function planInit(input: InitInput, presetName: PresetName | undefined): InitPlan {
  const { machine, root } = input;
  const file = path.join(root, POLICY_NAME);
  const policyWith = (text: string) =>
    loadPolicy(machine, { read: (place) => (place.file === file ? text : readText(machine.fs, place.file)) });

  const start = readText(machine.fs, file) ?? `version: ${POLICY_VERSION}\n`;
  const hasOrder = hasKey(file, start, 'order');
  const preset = presetName === undefined || hasOrder ? undefined : PRESETS[presetName](surroundingsOf(input));
  const keys = Object.entries(preset?.keys ?? {});
  const kept = keys.filter(([key]) => hasKey(file, start, key));
  const withPreset = keys
    .filter((entry) => !kept.includes(entry))
    .reduce((text, [, yaml]) => withKey(text, yaml), start);

  const policy = policyWith(withPreset);
  const added = newControls(policy, proposalsFor(input, policy), preset?.controls ?? []);
  const result = withControls(
    file,
    withPreset,
    added.map(({ control }) => control),
  );
  // A policy that does not load would close the gate, so this throws before anything is offered.
  policyWith(result);
  const notes = [
    ...(presetName !== undefined && hasOrder ? ['The policy already has an order, so the preset is left out.'] : []),
    ...kept.map(([key]) => `The policy already has "${key}", so the preset's are left out.`),
    ...(preset?.notes ?? []),
  ];
  return { edit: planEdit(machine.fs, file, (before) => (result === start ? before : result)), added, notes };
}
