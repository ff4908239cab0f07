// Finds and reads the policy files. The gate runs this on every call, so it must stay free of parsers.
import path from 'node:path';
import type { PolicyLevel } from '../model/control.ts';
import { RuleholdError } from '../system/errors.ts';
import { homePath, type Machine, systemPath } from '../system/machine.ts';
import { foldersUpFrom } from '../system/paths.ts';
import { projectRootOf } from '../system/repository.ts';
import { readText } from '../system/text.ts';
import { uniqueBy } from '../system/values.ts';

export const POLICY_NAME = 'rulehold.yaml';

export interface PolicyFile {
  file: string;
  level: PolicyLevel;
  /** The folder that its relative paths start from. */
  base: string;
}

/** A list of these is all that a Policy depends on, so it can serve as the key of a cache. */
export interface PolicyText extends PolicyFile {
  text: string;
}

export interface PolicySearch {
  /** A managed policy that must exist, wherever the environment points. */
  pinned?: string;
  /** Gives a file's text in place of the disk, as from another revision. Undefined means "no such file". */
  read?: (file: PolicyFile) => string | undefined;
}

export function managedPolicyPath(machine: Machine): string {
  const folders: Partial<Record<NodeJS.Platform, string>> = {
    darwin: '/Library/Application Support/rulehold',
    win32: 'C:\\Program Files\\rulehold',
  };
  return systemPath(machine, path.join(folders[machine.platform] ?? '/etc/rulehold', POLICY_NAME));
}

export function userPolicyPath(machine: Machine): string | undefined {
  const { env, platform } = machine;
  const chosen = [env['XDG_CONFIG_HOME'], platform === 'win32' ? env['APPDATA'] : undefined];
  const folder = chosen.find((candidate) => candidate && path.isAbsolute(candidate)) ?? homePath(machine, '.config');
  return folder === undefined ? undefined : path.join(folder, 'rulehold', POLICY_NAME);
}

/**
 * Every place where a policy would count, whether or not one is there, highest first. The search passes repository
 * roots, so that neither a submodule nor a `git init` in a subfolder leads out from under a policy.
 */
export function policyPlaces(machine: Machine, pinned?: string): PolicyFile[] {
  const root = projectRootOf(machine);
  const above = (level: PolicyLevel, file: string | undefined): PolicyFile[] =>
    file === undefined ? [] : [{ file: path.resolve(file), level, base: root }];
  const inProject = (base: string): PolicyFile => ({ file: path.join(base, POLICY_NAME), level: 'project', base });
  const places = [
    ...above('managed', pinned),
    ...above('managed', managedPolicyPath(machine)),
    ...above('user', userPolicyPath(machine)),
    ...foldersUpFrom(machine.cwd).reverse().map(inProject),
  ];
  return uniqueBy(places, ({ file }) => file);
}

export function readPolicyTexts(machine: Machine, { pinned, read }: PolicySearch = {}): PolicyText[] {
  return policyPlaces(machine, pinned).flatMap((place, index) => {
    const text = read ? read(place) : readText(machine.fs, place.file);
    if (text !== undefined) return [{ ...place, text }];
    if (pinned === undefined || index > 0) return [];
    throw new RuleholdError('The managed policy is missing.', {
      file: place.file,
      remedy: 'Ask whoever manages this machine to restore it.',
    });
  });
}
