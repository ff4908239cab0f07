import { createHash } from 'node:crypto';
import path from 'node:path';
import { findClashes } from '../../markdown/clashes.ts';
import { rulesInText } from '../../markdown/rules.ts';
import type { Clash, Rule } from '../../model/rule.ts';
import type { Stack } from '../../model/stack.ts';
import { resolvePath } from '../../system/machine.ts';
import { peekText, splitLines } from '../../system/text.ts';
import { uniqueBy } from '../../system/values.ts';
import { type Dated, dateOf } from './dates.ts';
import { distinctRules, rulesNamedBy } from './members.ts';
import { rulingOn } from './ruling.ts';
import { type Setting, tierOf } from './tiers.ts';

export interface Memory extends Pick<Rule, 'file' | 'line' | 'text'> {
  /** An ISO time, and where it was taken from. */
  date?: { time: string; from: Dated['from'] };
}

export interface MemoryConflict {
  /** Stays the same while the two texts and their files' names do. */
  id: string;
  subject: string;
  /** If `decided`, the one that applies and then the candidate to retire. */
  memories: [Memory, Memory];
  decided: boolean;
  why: string;
  logged: boolean;
}

export const logMark = (id: string): string => `<!-- rulehold:conflict ${id} -->`;

export function logFileOf({ policy: { memoryLog }, machine }: Setting): string | undefined {
  return memoryLog && resolvePath(machine, memoryLog.base, memoryLog.path);
}

/** The rules of the hosts' memory files, those read only on request too. */
export function hostMemories({ machine }: Setting, stacks: readonly Stack[]): Rule[] {
  const files = stacks
    .flatMap(({ sent, omitted }) => [...sent, ...omitted.filter(({ reason }) => reason === 'on-request')])
    .filter(({ layer }) => layer === 'memory')
    .map(({ file }) => file);
  return [...new Set(files)].flatMap((file) => rulesInText(file, 'memory', peekText(machine.fs, file) ?? ''));
}

function memoriesOf(setting: Setting, stacks: readonly Stack[]): Rule[] {
  const named = (setting.policy.orders ?? []).flatMap((order) =>
    rulesNamedBy(
      setting,
      order,
      order.tiers.filter(({ newestWins }) => newestWins),
    ),
  );
  const inMemoryTiers = named.filter((rule) => tierOf(setting, rule)?.newestWins);
  return distinctRules(setting, [...hostMemories(setting, stacks), ...inMemoryTiers]);
}

function idOf({ a, b }: Clash): string {
  const sides = [a, b].map(({ file, text }) => `${path.basename(file)}\n${text}`).sort();
  return createHash('sha256').update(sides.join('\n')).digest('hex').slice(0, 12);
}

function asMemory({ machine }: Setting, { file, line, text }: Rule): Memory {
  const dated = dateOf(machine, file);
  return { file, line, text, date: dated && { time: new Date(dated.time).toISOString(), from: dated.from } };
}

export function memoryConflicts(setting: Setting, stacks: readonly Stack[]): MemoryConflict[] {
  const logFile = logFileOf(setting);
  const log = (logFile && peekText(setting.machine.fs, logFile)) ?? '';
  const logLines = splitLines(log);
  // The log may sit in a tier of memories, and its entries are records, not rules.
  const isEntry = ({ file, endLine }: Rule) => file === logFile && logLines[endLine - 1]?.includes('rulehold:conflict');
  const clashes = findClashes([memoriesOf(setting, stacks).filter((rule) => !isEntry(rule))]);
  return uniqueBy(clashes, idOf).map((clash) => {
    const ruling = rulingOn(clash.a, clash.b, setting);
    const [first, second] = ruling.undecided ? [clash.a, clash.b] : [ruling.winner, ruling.loser];
    const id = idOf(clash);
    return {
      id,
      subject: clash.subject,
      memories: [asMemory(setting, first), asMemory(setting, second)],
      decided: !ruling.undecided,
      why: ruling.why,
      logged: log.includes(logMark(id)),
    };
  });
}
