// What keeps the gate itself standing. It ignores whatever is unresolved, or `rm "$tmp"` would be refused everywhere.
import path from 'node:path';
import { hookSettingsPaths } from '../hosts/protocols.ts';
import { markerFiles } from '../policy/contexts.ts';
import { POLICY_NAME, policyPlaces } from '../policy/files.ts';
import type { Run, Write } from '../shell/effects.ts';
import { Files } from '../shell/files.ts';
import { readOptions } from '../shell/options.ts';
import { programName } from '../shell/programs/index.ts';
import { isKnown } from '../shell/unknown.ts';
import { statePath } from '../system/machine.ts';
import { isInside } from '../system/paths.ts';
import { memoize } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import type { Gate } from './gate.ts';
import { byWayOf, type Objection } from './objections.ts';

export const SELF_PROTECTION = 'self-protection';

/** rulehold's own commands that loosen the gate. */
const FOR_PEOPLE = ['uninstall', 'trust', 'wrap', 'unwrap', 'order amend'];

const refusal = (subject: string, reason: string): Objection => ({
  control: SELF_PROTECTION,
  mode: 'deny',
  subject,
  message: `Refused by rulehold's self-protection.\n${reason}\nIf it should be done, say what and why, and leave it to the user.`,
});

const protectedPaths = weakMemo(({ policy, machine, root }: Gate): string[] => {
  const policies = [...policy.files, ...policyPlaces(machine)].map(({ file }) => file);
  const bases = new Set([
    machine.cwd,
    ...policy.files.flatMap(({ file, level }) => (level === 'project' ? path.dirname(file) : [])),
  ]);
  const markers = [...bases].flatMap((cwd) => markerFiles(policy, { ...machine, cwd }));
  const settings = [...bases].flatMap((cwd) =>
    hookSettingsPaths({ ...machine, cwd }, cwd === machine.cwd ? root : cwd),
  );
  const named = new Set([policies, markers, settings, statePath(machine) ?? []].flat());
  const files = new Files(machine);
  // They share most of their folders, so each folder is resolved once.
  const located: (file: string) => string = memoize((file) => {
    const parent = path.dirname(file);
    if (parent === file) return file;
    const own = located(parent) === parent ? file : path.join(located(parent), path.basename(file));
    return machine.fs.linkTarget(own) === undefined ? own : files.locate(root, own);
  });
  return [...new Set([...named].flatMap((file) => [file, located(file)]))];
});

export function protectFiles(gate: Gate, writes: readonly Write[]): Objection[] {
  const resolved = writes.filter(({ file }) => isKnown(file));
  if (resolved.length === 0) return [];
  const { fs, platform } = gate.machine;
  const holds = (folder: string, file: string) =>
    platform === 'linux' ? isInside(folder, file) : isInside(folder.toLowerCase(), file.toLowerCase());
  const guarded = protectedPaths(gate);
  for (const { file, named, reach, via } of resolved) {
    const isPolicy = path.basename(file) === POLICY_NAME && isInside(gate.root, file);
    // A file or a link in the place of a folder above changes what the path leads to.
    const takesIn = (one: string) =>
      reach !== 'folder' && holds(file, one) && (reach === 'file' || fs.stat(one) !== undefined);
    const hit = isPolicy || guarded.some((one) => holds(one, file) || holds(one, named)) ? file : guarded.find(takesIn);
    if (hit === undefined) continue;
    const subject = gate.showPath(hit);
    return [refusal(subject, `This call would change ${subject}${byWayOf(via)}, which only a person may do.`)];
  }
  return [];
}

export function protectCommands(runs: readonly Run[]): Objection[] {
  return runs.flatMap(({ program, args, via }) => {
    const words = programName(program) === 'node' ? args : [program, ...args];
    if (!/^rulehold(?:\.cjs)?$/.test(programName(words[0] ?? ''))) return [];
    const { operands, has } = readOptions(words.slice(1), { valued: 'C' });
    const command = FOR_PEOPLE.find((one) => `${operands.join(' ')} `.startsWith(`${one} `));
    const onlyLists = command === 'order amend' && operands.length === 2;
    if (command === undefined || onlyLists || has('h help dry-run list')) return [];
    return [
      refusal(
        `rulehold ${command}`,
        `This call would change how rulehold is set up${byWayOf(via)}, which only a person may do.`,
      ),
    ];
  });
}
