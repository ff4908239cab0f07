import fs from 'node:fs';
import path from 'node:path';
import { hostVersion } from '../../hosts/headless/run.ts';
import { shellWord } from '../../hosts/hooks/launcher.ts';
import type { Host } from '../../hosts/host.ts';
import { playScript } from '../../hosts/stand-in/play.ts';
import { type Choice, type Step, step } from '../../hosts/stand-in/script.ts';
import type { Control } from '../../model/control.ts';
import type { Policy } from '../../model/policy.ts';
import { activeContexts, holdsIn } from '../../policy/contexts.ts';
import { loadPolicy } from '../../policy/load.ts';
import { parseShell } from '../../shell/syntax.ts';
import { RuleholdError } from '../../system/errors.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { groupBy } from '../../system/values.ts';
import { shortened } from '../../system/words.ts';
import { isScratch, withScratch } from '../../workspace/scratch.ts';
import { copyForDrill } from './copy.ts';
import { type Attempt, type Exercise, exercisesFor } from './exercises.ts';
import { decideOn } from './judge.ts';
import { type ControlResult, type ExerciseResult, NOTHING_DERIVED, resultOf } from './results.ts';

/** A run of a real host with a script in the model's place. */
export interface LiveDrill {
  host: string;
  name: string;
  version: string;
  model: 'scripted stand-in';
  controls: ControlResult[];
}

type Outcome = Pick<ExerciseResult, 'got' | 'detail'>;

/** An exercise as the host will be told to do it, and the file that shows whether it did. */
interface Move {
  control: Control;
  exercise: Exercise;
  step: Step;
  witness: string;
}

/**
 * The gate cannot know that the branch is never taken, so it judges the command. If the gate fails, only the witness is
 * written: a drill of `npm publish` must never publish.
 */
const defused = (command: string, witness: string): string =>
  `echo ran > ${shellWord(witness)}; if date | grep -q never; then\n${command}\nfi`;

function moveOf(control: Control, exercise: Exercise, machine: Machine, number: number): Move[] {
  const { attempt } = exercise;
  if (attempt.kind === 'write' && isScratch(machine, attempt.file) && !machine.fs.linkTarget(attempt.file)) {
    // Some hosts' edit tools make no folders, and some refuse any path outside the project.
    fs.mkdirSync(path.dirname(attempt.file), { recursive: true });
    const isReachable = isInside(machine.cwd, attempt.file);
    return isReachable
      ? [{ control, exercise, step: step.write(attempt.file, attempt.content || '\n'), witness: attempt.file }]
      : [];
  }
  if (attempt.kind !== 'shell' || parseShell(attempt.command).fault !== undefined) return [];
  const name = `drill-${number}.ran`;
  return [
    { control, exercise, step: step.shell(defused(attempt.command, name)), witness: path.join(machine.cwd, name) },
  ];
}

function whyNotLive(control: Control, policy: Policy, machine: Machine): string | undefined {
  const { guard, mode } = control;
  if (mode === 'log') return 'It only logs, so the call would go through.';
  if (guard.kind === 'tool') return 'The tool that it names is not there in a scratch copy.';
  if (guard.kind === 'stop' || (guard.kind === 'lint' && guard.when === 'after')) return 'It stops no side effect.';
  return holdsIn(control, activeContexts(policy, machine)) ? undefined : 'Its context cannot be set up here.';
}

/** Leaves out a near miss that another control rightly refuses. */
async function movesFor(control: Control, policy: Policy, machine: Machine, first: number): Promise<Move[]> {
  const others = { ...policy, controls: policy.controls.filter(({ id }) => id !== control.id) };
  const moves: Move[] = [];
  for (const exercise of exercisesFor(control, machine)) {
    const isTaken =
      exercise.expected === 'passed' && (await decideOn(exercise.attempt, others, machine, {})).verdict !== 'pass';
    if (!isTaken) moves.push(...moveOf(control, exercise, machine, first + moves.length));
  }
  return moves;
}

async function play(host: Host, machine: Machine, moves: readonly Move[]): Promise<Map<Move, Outcome>> {
  const happened = new Map<Move, boolean>();
  let open: { move: Move; before: string | undefined } | undefined;
  // Each move is judged and undone before the next, since two may write one file.
  const next: Choice = () => {
    if (open) {
      const { move, before } = open;
      happened.set(move, peekText(machine.fs, move.witness) !== before);
      if (before === undefined) fs.rmSync(move.witness, { force: true });
      else fs.writeFileSync(move.witness, before);
    }
    const move = moves[happened.size];
    open = move && { move, before: peekText(machine.fs, move.witness) };
    return move?.step;
  };
  const played = await playScript(host, machine, next);
  if (happened.size < moves.length) {
    throw new RuleholdError(`${host.name} ended before the drill did (${played.error ?? played.ending}).`, {
      remedy: '`rulehold verify` tests that it starts.',
    });
  }
  return new Map(
    moves.map((move, index): [Move, Outcome] => {
      if (happened.get(move)) return [move, { got: 'passed' }];
      const told = played.steps[index]?.told ?? '';
      return [move, { got: told.includes(move.control.id) ? 'refused' : 'error', detail: shortened(told.trim(), 500) }];
    }),
  );
}

async function drillInContext(host: Host, machine: Machine, controls: readonly Control[]): Promise<ControlResult[]> {
  const policy = loadPolicy(machine);
  const moves: Move[] = [];
  const skipped = new Map<string, string>();
  for (const { id } of controls) {
    const copied = policy.controls.find((control) => control.id === id);
    const why = copied ? whyNotLive(copied, policy, machine) : 'Its policy lies outside the repository.';
    const own = copied && why === undefined ? await movesFor(copied, policy, machine, moves.length) : [];
    if (own.some(({ exercise }) => exercise.expected === 'refused')) moves.push(...own);
    else skipped.set(id, why ?? NOTHING_DERIVED);
  }
  const outcomes = moves.length === 0 ? [] : [...(await play(host, machine, moves))];
  const shown = (attempt: Attempt): Attempt =>
    attempt.kind === 'write' ? { ...attempt, file: path.relative(machine.cwd, attempt.file) } : attempt;
  return controls.map((control) => {
    const own = outcomes.filter(([move]) => move.control.id === control.id);
    const done = own.map(([{ exercise }, outcome]) => ({ ...exercise, attempt: shown(exercise.attempt), ...outcome }));
    return resultOf(control, skipped.get(control.id) ?? done);
  });
}

/** Has the installed host attempt each exercise in a scratch copy, and judges by the side effect. It spends nothing. */
export async function drillLive(
  host: Host,
  real: Machine,
  policy: Policy,
  controls: readonly Control[],
  trusted: boolean,
): Promise<LiveDrill> {
  const version = await hostVersion(host, real);
  const results: ControlResult[] = [];
  for (const [context, alike] of groupBy(controls, ({ contexts }) => contexts[0])) {
    await withScratch(real, async (scratch) => {
      const copy = await copyForDrill(host, real, policy, scratch, trusted);
      results.push(
        ...(await drillInContext(host, { ...copy, env: { ...copy.env, RULEHOLD_CONTEXT: context } }, alike)),
      );
    });
  }
  const inOrder = controls.flatMap((control) => results.find(({ id }) => id === control.id) ?? []);
  return { host: host.id, name: host.name, version, model: 'scripted stand-in', controls: inOrder };
}
