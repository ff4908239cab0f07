// The gate runs this on every call, so it must stay free of parsers.
import type { ContextSign, Policy } from '../model/policy.ts';
import { RuleholdError } from '../system/errors.ts';
import { type Machine, resolvePath } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { valueAt } from '../system/values.ts';
import { listed } from '../system/words.ts';

export interface ContextClues {
  /** From `--context`: previews that context instead of detecting one. */
  chosen?: string;
  payload?: Record<string, unknown>;
}

export const INTERACTIVE = 'interactive';

/** The contexts in which no person is watching. While neither holds, `interactive` does. */
const UNATTENDED: Record<string, ContextSign[]> = {
  runner: [{ marker: '.rulehold/runner' }],
  pipeline: [
    { marker: '.rulehold/pipeline' },
    // Azure Pipelines, Jenkins and TeamCity do not set `CI`.
    ...['CI', 'TF_BUILD', 'JENKINS_URL', 'TEAMCITY_VERSION'].map((name): ContextSign => ({ env: { [name]: true } })),
  ],
};

export const contextNames = ({ contexts = [] }: Policy): string[] => [
  ...new Set([INTERACTIVE, ...Object.keys(UNATTENDED), ...contexts.map(({ name }) => name)]),
];

/** True if something that is limited to `contexts` holds now. */
export const holdsIn = ({ contexts }: { contexts: readonly string[] }, active: readonly string[]): boolean =>
  contexts.length === 0 || contexts.some((name) => active.includes(name));

function definitionsOf(policy: Policy, machine: Machine) {
  const base = projectRootOf(machine);
  const builtIn = Object.entries(UNATTENDED).map(([name, signs]) => ({ name, signs, base, keepsInteractive: false }));
  return [...builtIn, ...(policy.contexts ?? [])];
}

function hasValue(actual: unknown, expected: string | true): boolean {
  if (actual === undefined || actual === null) return false;
  const text = typeof actual === 'string' ? actual : JSON.stringify(actual);
  return expected === true ? !/^(?:|0|false|no|off)$/i.test(text) : text === expected;
}

function isSeen(sign: ContextSign, base: string, machine: Machine, payload: unknown): boolean {
  return (
    Object.entries(sign.env ?? {}).every(([name, value]) => hasValue(machine.env[name], value)) &&
    Object.entries(sign.payload ?? {}).every(([key, value]) => hasValue(valueAt(payload, ...key.split('.')), value)) &&
    (sign.marker === undefined || machine.fs.stat(resolvePath(machine, base, sign.marker)) !== undefined)
  );
}

/** `names`, with `interactive` unless one of them ends it. */
export function withInteractive(names: readonly string[]): string[] {
  const isUnattended = names.some((name) => Object.hasOwn(UNATTENDED, name));
  return [...new Set(isUnattended ? names : [...names, INTERACTIVE])];
}

/** The names of the contexts that hold now. */
export function activeContexts(policy: Policy, machine: Machine, { chosen, payload }: ContextClues = {}): string[] {
  const known = contextNames(policy);
  if (chosen !== undefined) {
    if (known.includes(chosen)) return withInteractive([chosen]);
    throw new RuleholdError(`There is no context "${chosen}".`, { remedy: `Use ${listed(known, 'or')}.` });
  }
  const named = (machine.env['RULEHOLD_CONTEXT'] ?? '').split(/[\s,]+/).filter((name) => known.includes(name));
  const seen = definitionsOf(policy, machine).filter(({ signs, base }) =>
    signs.some((sign) => isSeen(sign, base, machine, payload)),
  );
  const deciding = seen.filter(({ keepsInteractive }) => !keepsInteractive).map(({ name }) => name);
  return [...new Set([...seen.map(({ name }) => name), ...withInteractive([...named, ...deciding])])];
}

/** Every file whose presence switches a context, whether or not it exists. An agent must not make or remove one. */
export function markerFiles(policy: Policy, machine: Machine): string[] {
  const files = definitionsOf(policy, machine).flatMap(({ signs, base }) =>
    signs.flatMap(({ marker }) => (marker === undefined ? [] : [resolvePath(machine, base, marker)])),
  );
  return [...new Set(files)];
}
