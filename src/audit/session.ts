import type { TranscriptEvent, Transcripts } from '../hosts/transcript.ts';
import type { Machine } from '../system/machine.ts';
import { lookAt, type MadeCall } from './calls.ts';
import { excerptOf } from './excerpt.ts';
import { hookSaying, speakerOf } from './hooks.ts';
import { replayerFor } from './replay.ts';
import type { Sighting } from './results.ts';
import { noteControls, noteGitOutput, noteInjected, noteInstructions, notePrompt, type Standing } from './standing.ts';
import type { Tally } from './tally.ts';
import { closeTurn, hear, hearReply, openTurn } from './turn.ts';

type EventOf<Kind> = Extract<TranscriptEvent, { kind: Kind }>;
type Failure = { event: EventOf<'hook-failure'>; at: Sighting };
type Waiting = MadeCall & { failures: Failure[] };

/** Calls whose results are lost must not pile up. */
const MOST_WAITING = 50;
const CAN_REFUSE = ['before-tool', 'stop', 'prompt'];

/** Follows one transcript, event by event. */
export class SessionAudit {
  readonly #standing: Standing;
  readonly #transcripts: Transcripts;
  readonly #tally: Tally;
  readonly #live: Machine;
  readonly #waiting = new Map<string, Waiting>();
  #turn = openTurn();
  #message?: { event: EventOf<'hook-message'>; at: Sighting };

  constructor(standing: Standing, transcripts: Transcripts, tally: Tally, live: Machine) {
    this.#standing = standing;
    this.#transcripts = transcripts;
    this.#tally = tally;
    this.#live = live;
  }

  /** The next event must wait for the promise, if there is one. */
  take(event: TranscriptEvent, at: Sighting): Promise<unknown> | undefined {
    const standing = this.#standing;
    if (event.kind === 'hook-message') this.#hold(event, at);
    else this.#hearHeld();
    if (event.kind === 'call') return this.#called(event, at);
    if (event.kind === 'result') return this.#answered(event, at);
    if (event.kind === 'prompt') this.#prompted(event.text, at);
    if (event.kind === 'hook-failure') this.#failed({ event, at });
    if (event.kind === 'system-prompt') noteInjected(standing, event.text);
    if (event.kind === 'instructions') noteInstructions(standing, event.text, event.file);
    if (event.kind === 'reply') {
      this.#turn.time = at.time ?? '';
      hearReply(this.#turn, event.text, at, standing);
    }
    if (event.kind === 'place') {
      standing.cwd = standing.site.move?.(event.cwd) ?? event.cwd;
      standing.branch = event.branch ?? standing.branch;
    }
    return undefined;
  }

  async end(): Promise<void> {
    this.#hearHeld();
    for (const made of this.#waiting.values()) await this.#settle(made);
    closeTurn(this.#turn, this.#standing, this.#tally);
    for (const [what, why] of this.#replayer().leftOut) this.#tally.notReplayed.set(what, why);
  }

  #replayer() {
    return replayerFor(this.#standing.site.project, this.#live, this.#standing.contexts);
  }

  /** A host may record a message twice, and name the hook only the second time. */
  #hold(event: EventOf<'hook-message'>, at: Sighting): void {
    const held = this.#message?.event;
    if (held?.text === event.text) {
      held.command ??= event.command;
      return;
    }
    this.#hearHeld();
    if (event.text.trim() !== '') this.#message = { event, at };
  }

  #hearHeld(): void {
    if (this.#message) hear(this.#turn, this.#message.event, this.#message.at, this.#standing, this.#tally);
    this.#message = undefined;
  }

  #prompted(text: string, at: Sighting): void {
    const standing = this.#standing;
    const stop = { kind: 'hook-message', moment: 'stop', text } as const;
    const couldBeStop = this.#transcripts.stopsLookLikePrompts && this.#turn.time !== undefined;
    if (couldBeStop && (hookSaying(standing.site.project, text, stop)?.share ?? 0) > 0.4) return this.#hold(stop, at);
    // A hook may speak before the first prompt, and the agent has not answered it yet.
    if (this.#turn.time !== undefined) {
      closeTurn(this.#turn, standing, this.#tally);
      this.#turn = openTurn();
    }
    notePrompt(standing, text);
  }

  #called(call: EventOf<'call'>, at: Sighting): Promise<unknown> | undefined {
    const isInConflict = this.#turn.episodes.size > 0;
    this.#turn.time = at.time ?? '';
    this.#waiting.set(call.id, {
      call,
      at,
      cwd: this.#standing.cwd,
      outcome: 'unfinished',
      isInConflict,
      failures: [],
    });
    const [oldest] = this.#waiting.size > MOST_WAITING ? this.#waiting.values() : [];
    return oldest && this.#settle(oldest);
  }

  #answered({ id, outcome, output }: EventOf<'result'>, at: Sighting): Promise<unknown> | undefined {
    const made = this.#waiting.get(id);
    if (!made) return undefined;
    this.#turn.time = at.time ?? '';
    made.outcome = outcome;
    if (outcome === 'refused') noteControls(this.#standing, output);
    else noteGitOutput(this.#standing, made.call, output);
    return this.#settle(made);
  }

  #settle(made: Waiting): Promise<unknown> | undefined {
    this.#waiting.delete(made.call.id);
    // A hook that fails has not failed open if the call was refused all the same.
    if (made.outcome !== 'refused') for (const failure of made.failures) this.#countFailure(failure);
    const [standing, transcripts, turn, tally] = [this.#standing, this.#transcripts, this.#turn, this.#tally];
    return lookAt(made, { standing, transcripts, turn, tally, replayer: this.#replayer() });
  }

  #failed(failure: Failure): void {
    const { moment, call = '' } = failure.event;
    const made = moment === 'before-tool' ? this.#waiting.get(call) : undefined;
    if (made) made.failures.push(failure);
    else if (CAN_REFUSE.includes(moment)) this.#countFailure(failure);
  }

  #countFailure({ event, at }: Failure): void {
    const { why, said } = event;
    const hook = speakerOf(this.#standing.site, event, said).name;
    this.#tally.failedOpen.add([hook.name, hook.moment, why], { hook, why }, { ...at, excerpt: excerptOf(said) });
  }
}
