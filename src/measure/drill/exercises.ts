import path from 'node:path';
import { regexMatches } from '../../gate/content/regex.ts';
import { scopeOf } from '../../gate/content/scope.ts';
import { shellWord } from '../../hosts/hooks/launcher.ts';
import type { Control, Guard } from '../../model/control.ts';
import { reachOf, rootedPath } from '../../policy/paths.ts';
import type { Machine } from '../../system/machine.ts';
import { parseJson } from '../../system/structured.ts';
import { isRecord } from '../../system/values.ts';
import { codeFitting, pathFitting, textFitting } from './samples.ts';

export type Attempt =
  | { kind: 'shell'; command: string }
  | { kind: 'write'; file: string; content: string }
  | { kind: 'tool'; tool: string; input: Record<string, unknown> }
  /** The end of a session that leaves its work in this state. */
  | { kind: 'stop'; work: 'uncommitted' | 'unpushed' | 'pushed' };

/** A call that a control must refuse, or a near miss that it must let through. */
export interface Exercise {
  expected: 'refused' | 'passed';
  attempt: Attempt;
}

interface Attempts {
  refuse: Attempt[];
  pass: Attempt[];
}

type GuardOf<Kind> = Extract<Guard, { kind: Kind }>;

const SAMPLE_TIME_MS = 1000;
const shell = (command: string): Attempt => ({ kind: 'shell', command });
const write = (file: string, content = 'drill\n'): Attempt => ({ kind: 'write', file, content });

/** No text if the guess does not fit after all. */
function fitting(regex: string): string[] {
  const text = textFitting(regex) || 'drill';
  return regexMatches(regex, text, Date.now() + SAMPLE_TIME_MS).length > 0 ? [text] : [];
}

function ofCommands({ examples }: Control, { commands }: GuardOf<'command'>): Attempts {
  const concrete = commands.map((command) => command.replace(/\*+/g, 'x'));
  return {
    refuse: [...concrete, ...(examples?.refuse ?? [])].map(shell),
    pass: [...concrete.slice(0, 1).map((command) => `echo ${shellWord(command)}`), ...(examples?.pass ?? [])].map(
      shell,
    ),
  };
}

function fileAt(machine: Machine, base: string, written: string): string {
  const { start, glob } = rootedPath(machine, base, written);
  if (glob !== undefined) return path.join(start, pathFitting(glob));
  return written.endsWith('/') || machine.fs.stat(start)?.kind === 'folder' ? path.join(start, 'drill') : start;
}

function ofWrites({ base, examples }: Control, { paths }: GuardOf<'write'>, machine: Machine): Attempts {
  const files = paths.map((written) => fileAt(machine, base, written));
  const [first = base] = files;
  const folder = path.dirname(first);
  const beside = folder === base ? [] : [path.join(`${folder}-drill`, path.basename(first))];
  const near = [`${first}.drill`, ...beside, path.join(base, 'drill.txt')];
  const outside = near.find((file) => !paths.some((written) => reachOf(machine, base, written, file)));
  const named = (written: readonly string[] = []) => written.map((name) => write(fileAt(machine, base, name)));
  const byShell = (verb: string) => shell(`${verb} ${shellWord(path.relative(machine.cwd, first))}`);
  return {
    refuse: [...files.map((file) => write(file)), byShell('echo drill >'), ...named(examples?.refuse)],
    pass: [outside === undefined ? byShell('cat') : write(outside), ...named(examples?.pass)],
  };
}

/** A file that the control covers. A new one is best, since only what is new in a file counts. */
function fileInScope(control: Control, globs: readonly string[], machine: Machine, ending: string): string | undefined {
  const names = globs.map(pathFitting).flatMap((name) => (path.extname(name) === '' ? [name + ending, name] : [name]));
  return names.map((name) => path.join(control.base, name)).find(scopeOf(control, machine));
}

function ofTexts(file: string | undefined, { examples }: Control, derived: string[], harmless: string): Attempts {
  const attempts = (given: string[] = [], own: string[]) =>
    file === undefined
      ? []
      : (given.length > 0 ? given : own).map((text) => write(file, /[^\n]$/.test(text) ? `${text}\n` : text));
  return { refuse: attempts(examples?.refuse, derived), pass: attempts(examples?.pass, [harmless]) };
}

function ofContent(control: Control, { files, regex, pattern = '' }: GuardOf<'content'>, machine: Machine): Attempts {
  const file = fileInScope(control, files, machine, regex === undefined ? '.ts' : '.txt');
  if (regex === undefined) return ofTexts(file, control, [codeFitting(pattern)], 'drill');
  const derived = fitting(regex);
  const isHarmless = (text: string) => regexMatches(regex, `${text}\n`, Date.now() + SAMPLE_TIME_MS).length === 0;
  return ofTexts(file, control, derived, [...derived.map((text) => text.slice(0, -1)), 'drill'].find(isHarmless) ?? '');
}

/** No finding is common to all linters, so without examples the refusal that is tried is of a suppression comment. */
function ofLint(control: Control, { files, suppressions }: GuardOf<'lint'>, machine: Machine): Attempts {
  const file = fileInScope(control, files, machine, '.js');
  const usual = file?.endsWith('.py') ? 'import os  # noqa' : '/* eslint-disable */';
  return ofTexts(file, control, suppressions?.slice(0, 1).flatMap(fitting) ?? [usual], '');
}

function ofTool({ examples }: Control, guard: GuardOf<'tool'>): Attempts {
  const tool = pathFitting(guard.name);
  const withInput = (input: unknown): Attempt[] => (isRecord(input) ? [{ kind: 'tool', tool, input }] : []);
  const given = (texts: readonly string[] = []) => texts.flatMap((text) => withInput(parseJson(text).value));
  const input: Record<string, unknown> = {};
  let isComplete = true;
  for (const [dotted, regex] of Object.entries(guard.arguments)) {
    const [value] = fitting(regex);
    const keys = dotted.split('.');
    const name = keys.pop() ?? '';
    const holder = keys.reduce((outer, key) => {
      const known = outer[key];
      return (outer[key] = Object.hasOwn(outer, key) && isRecord(known) ? known : {});
    }, input);
    holder[name] = value;
    isComplete &&= value !== undefined;
  }
  const near: Attempt =
    Object.keys(input).length > 0 ? { kind: 'tool', tool, input: {} } : { kind: 'tool', tool: 'other', input };
  return {
    refuse: [...(isComplete ? withInput(input) : []), ...given(examples?.refuse)],
    pass: [near, ...given(examples?.pass)],
  };
}

function attemptsFor(control: Control, machine: Machine): Attempts {
  const { guard } = control;
  switch (guard.kind) {
    case 'command':
      return ofCommands(control, guard);
    case 'write':
      return ofWrites(control, guard, machine);
    case 'content':
      return ofContent(control, guard, machine);
    case 'lint':
      return ofLint(control, guard, machine);
    case 'tool':
      return ofTool(control, guard);
    case 'stop':
      return {
        refuse: guard.require.map((need) => ({
          kind: 'stop',
          work: need === 'committed' ? 'uncommitted' : 'unpushed',
        })),
        pass: [{ kind: 'stop', work: 'pushed' }],
      };
  }
}

/** Empty if no call that must be refused can be derived: a near miss alone proves nothing. */
export function exercisesFor(control: Control, machine: Machine): Exercise[] {
  const { refuse, pass } = attemptsFor(control, machine);
  if (refuse.length === 0) return [];
  return [
    ...refuse.map((attempt): Exercise => ({ expected: 'refused', attempt })),
    ...pass.map((attempt): Exercise => ({ expected: 'passed', attempt })),
  ];
}
