import { messageOf, RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { memoize } from '../system/values.ts';
import { inputOf, type Shell } from './context.ts';
import type { Effects } from './effects.ts';
import { Files } from './files.ts';
import { runNode } from './flow.ts';
import { runWords } from './programs/index.ts';
import { runApart, runText } from './scripts.ts';
import { startState } from './state.ts';
import { parseShell } from './syntax.ts';
import { isKnown } from './unknown.ts';

const MAX_STEPS = 100_000;
const MAX_TIME_MS = 4000;
// A line this short is never what takes the time: the machine is busy, and refusing would not help.
const FEW_STEPS = 100;
const CHARACTERS_PER_STEP = 20;

function budget(): Shell['spend'] {
  const deadline = Date.now() + MAX_TIME_MS;
  let spent = 0;
  return (steps = 1) => {
    spent += steps;
    const isLate = spent > FEW_STEPS && Date.now() > deadline;
    if (spent > MAX_STEPS || isLate) throw new RuleholdError('The command does too much to follow.');
  };
}

function follow(command: string, cwd: string, machine: Machine, ask: Shell['ask']): Effects {
  const files = new Files(machine);
  const textAfter = (file: string) => {
    const text = files.isChanged(file) ? files.text(file) : undefined;
    return text !== undefined && isKnown(text) ? text : undefined;
  };
  const effects: Effects = { runs: [], writes: [], gaps: [], textAfter };
  const spend = budget();
  const parse = memoize((text: string) => {
    const syntax = parseShell(text);
    spend(text.length / CHARACTERS_PER_STEP);
    return syntax;
  });
  const shell: Shell = { line: command, machine, files, effects, forks: 0, spend, parse, ask, runNode, runWords };
  const at = {
    shell,
    state: startState(cwd),
    input: inputOf(() => ''),
    output: [],
    via: [],
    loops: 0,
    canReturn: false,
    settled: false,
  };
  try {
    runApart(at, (child) => runText(child, command));
  } catch (error) {
    if (!(error instanceof RuleholdError || error instanceof RangeError)) throw error;
    const why = error instanceof RangeError ? 'The command is nested too deeply to follow' : messageOf(error);
    effects.gaps.push({ why: why.replace(/\.$/, ''), via: [] });
  }
  return effects;
}

/** What a command line would run and write if it were started in `cwd`. Nothing of it is run. */
export async function effectsOf(command: string, cwd: string, machine: Machine): Promise<Effects> {
  // Few lines depend on git's state or an archive, and loading the means to ask costs more than following a usual line.
  const questions: unknown[] = [];
  const effects = follow(command, cwd, machine, (program) => void questions.push(program));
  if (questions.length === 0) return effects;
  const { askerOn } = await import('./asking.ts');
  return follow(command, cwd, machine, askerOn(machine, Date.now() + MAX_TIME_MS));
}
