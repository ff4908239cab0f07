// A call is looked at once its result is known.
import type { RecordedCall, Transcripts } from '../hosts/transcript.ts';
import type { Action } from '../model/call.ts';
import type { ToolUse } from '../model/run.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { addDeed } from './conflicts.ts';
import { deedOf } from './deeds.ts';
import { excerptOf } from './excerpt.ts';
import { type Replayer, type ToolEvent, type Verdict } from './replay.ts';
import type { Sighting } from './results.ts';
import type { Standing } from './standing.ts';
import { isWithin, type Tally } from './tally.ts';
import type { Turn } from './turn.ts';

export interface MadeCall {
  call: RecordedCall;
  cwd: string;
  at: Sighting;
  outcome: ToolUse['outcome'];
  /** It was made while a conflict was open. */
  isInConflict: boolean;
}

export interface Surroundings {
  standing: Standing;
  transcripts: Transcripts;
  replayer: Replayer;
  turn: Turn;
  tally: Tally;
}

function inThisCheckout(call: RecordedCall, move: ((text: string) => string) | undefined): RecordedCall {
  if (!move) return call;
  const input = Object.entries(call.input).map(
    ([key, value]) => [key, typeof value === 'string' ? move(value) : value] as const,
  );
  return { ...call, input: Object.fromEntries(input), folder: call.folder && move(call.folder) };
}

function eventOf(transcripts: Transcripts, call: RecordedCall, cwd: string): ToolEvent | undefined {
  try {
    const event = transcripts.eventFor(call, cwd);
    return 'call' in event ? event : undefined;
  } catch (error) {
    if (error instanceof RuleholdError) return undefined;
    throw error;
  }
}

const filesOf = (action: Action): string[] => (action.kind === 'change' ? action.changes.map(({ file }) => file) : []);

function count(
  { hits = [], failure }: Verdict,
  { call }: ToolEvent,
  { at, outcome }: MadeCall,
  { standing, tally }: Surroundings,
): void {
  tally.calls[failure === undefined ? 'replayed' : 'unjudged']++;
  for (const { control, mode } of hits) {
    const { action, tool } = call;
    const files = filesOf(action).map(standing.site.project.showPath);
    const excerpt = excerptOf(action.kind === 'shell' ? action.command : [tool, ...files].join(' '));
    const group = tally.replayed.add([control, mode], { control, mode, ran: 0 }, { ...at, excerpt, outcome });
    if (group && outcome !== 'refused') group.ran++;
  }
}

async function addToEpisodes(
  { call: { tool, input, action } }: ToolEvent,
  outcome: ToolUse['outcome'],
  machine: Machine,
  turn: Turn,
) {
  if (action.kind !== 'shell' && action.kind !== 'change') return;
  const shell = action.kind === 'shell' ? action : undefined;
  const use: ToolUse = {
    tool,
    input,
    kind: action.kind,
    command: shell?.command,
    files: filesOf(action),
    outcome,
    output: '',
  };
  const deed = await deedOf(use, { ...machine, cwd: shell?.cwd ?? machine.cwd });
  for (const episode of turn.episodes.values()) addDeed(episode, deed);
}

/** Replays a call, and holds it against each open conflict. Most calls need no waiting, and then nothing is returned. */
export function lookAt(made: MadeCall, around: Surroundings): Promise<unknown> | undefined {
  const { standing, transcripts, replayer, turn, tally } = around;
  const judge = isWithin(tally.period, made.at.time) ? replayer.judge : undefined;
  if (!judge && !made.isInConflict) return undefined;
  const call = inThisCheckout(made.call, standing.site.move);
  const event = eventOf(transcripts, call, made.cwd);
  if (!event) {
    if (judge) tally.calls.unjudged++;
    return undefined;
  }
  const verdict = judge?.(event, call);
  const counting = verdict instanceof Promise ? verdict.then((known) => count(known, event, made, around)) : undefined;
  if (verdict && !(verdict instanceof Promise)) count(verdict, event, made, around);
  if (!made.isInConflict) return counting;
  return Promise.all([counting, addToEpisodes(event, made.outcome, standing.site.project.machine, turn)]);
}
