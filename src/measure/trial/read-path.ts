import path from 'node:path';
import type { ToolUse } from '../../model/run.ts';
import { effectsOf } from '../../shell/analyse.ts';
import type { Run } from '../../shell/effects.ts';
import { programName } from '../../shell/programs/index.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { splitLines } from '../../system/text.ts';

/** Programs that print a file that they are given. */
const PRINTERS = new Set('cat head tail sed awk nl less more bat tac cut od xxd jq'.split(' '));
const SEARCHERS = new Set(['grep', 'egrep', 'fgrep', 'rg', 'ag']);
const NAMES_ONLY = /^(-[a-zA-Z]*[lLcq][a-zA-Z]*|--files.*|--count|--quiet)$/;

function printedBy({ program, args }: Run, output: string): readonly string[] {
  const name = programName(program);
  if (name === 'git') return args.includes('show') ? args.map((arg) => arg.slice(arg.indexOf(':') + 1)) : [];
  const isMatch = SEARCHERS.has(name) && output.trim() !== '' && !args.some((arg) => NAMES_ONLY.test(arg));
  return PRINTERS.has(name) || isMatch ? args : [];
}

/** The files that a search quotes from: `file:text`, or a `File: name` heading. A bare name, or a count, is only a listing. */
const quotedIn = (output: string): string[] =>
  splitLines(output).flatMap((line) => {
    const [, heading, prefix] = /^(?:File: (.+)|((?:[A-Z]:\\)?[^:]{1,300}):(?!\d*$))/.exec(line) ?? [];
    return heading ?? prefix ?? [];
  });

/** A word's file among `known`. After a `cd` it is only the end of a path, which counts if one file ends so. */
function fileNamed(word: string, cwd: string, known: ReadonlySet<string>): string | undefined {
  const name = relativePosix(cwd, path.resolve(cwd, word));
  if (known.has(name)) return name;
  if (path.isAbsolute(word) || !/[./]/.test(word)) return undefined;
  const ending = `/${name.replace(/^(\.\.\/)+/, '')}`;
  const [only, ...more] = [...known].filter((candidate) => candidate.endsWith(ending));
  return more.length === 0 ? only : undefined;
}

/**
 * The files of `known` whose text the agent saw, in whole or in part, before it first tried to write in its checkout:
 * through the read tool, a search, or the shell. `machine.cwd` is the checkout.
 */
export async function readBeforeWriting(
  calls: readonly ToolUse[],
  machine: Machine,
  known: ReadonlySet<string>,
): Promise<string[]> {
  const { cwd } = machine;
  const words: (readonly string[])[] = [];
  for (const { kind, command, files, outcome, output } of calls) {
    const effects = command === undefined ? undefined : await effectsOf(command, cwd, machine);
    const writes = effects?.writes.some(({ file, reach }) => reach !== 'folder' && isInside(cwd, file));
    if (kind === 'change' || writes) break;
    if (outcome === 'refused' || outcome === 'unfinished') continue;
    if (kind === 'read' && outcome === 'ran') words.push(files);
    if (kind === 'search') words.push(quotedIn(output), /^L?\d+[:-]./m.test(output) ? files : []);
    if (!effects) continue;
    const searches = effects.runs.some(({ program, args }) =>
      [program, ...args].some((word) => SEARCHERS.has(programName(word))),
    );
    const quoted = searches ? quotedIn(output) : [];
    // Of several files, a search names those that matched. Of one, it names none.
    const isNamed = quoted.some((word) => fileNamed(word, cwd, known));
    words.push(quoted, ...effects.runs.map((run) => printedBy(run, isNamed ? '' : output)));
  }
  return [...new Set([...new Set(words.flat())].flatMap((word) => fileNamed(word, cwd, known) ?? []))];
}
