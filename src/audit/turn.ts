// What hooks said, and what the agent made of it, between two prompts.
import { settledIn } from '../gate/wrap/settle.ts';
import type { RecordedHook } from '../hosts/transcript.ts';
import { faultsIn } from './bans.ts';
import {
  addReply,
  causeOf,
  closeEpisode,
  type Episode,
  episodeOfClash,
  episodeOfReply,
  type Heard,
} from './conflicts.ts';
import { excerptOf } from './excerpt.ts';
import { GATE, speakerOf } from './hooks.ts';
import type { HookName, Sighting } from './results.ts';
import { noteControls, settleContexts, type Standing } from './standing.ts';
import type { Tally } from './tally.ts';
import { conflictNamedIn } from './wording.ts';

export interface Turn {
  episodes: Map<string, Episode>;
  lastHeard?: Heard;
  /** The stops that each hook refused. */
  stops: Map<string, { hook: HookName; text: string; at: Sighting; refusals: number }>;
  /** When the agent last spoke or acted. */
  time?: string;
}

/** One refusal is a hook at work, and a second may be its check on the repair. */
const SHORTEST_LOOP = 3;
const MOST_EPISODES = 20;
const LONGEST_MESSAGE = 10_000;

export const openTurn = (): Turn => ({ episodes: new Map(), stops: new Map() });

function begin({ episodes }: Turn, episode: Episode): void {
  const key = JSON.stringify(causeOf(episode));
  if (!episodes.has(key) && episodes.size < MOST_EPISODES) episodes.set(key, episode);
}

/** "git push -u origin fix" and "git push" are one fault. */
const subjectOf = (command: string): string => /^(?:git|gh|npm) [a-z-]+/.exec(command)?.[0] ?? command;

export function hear(
  turn: Turn,
  message: RecordedHook & { text: string },
  at: Sighting,
  standing: Standing,
  tally: Tally,
): void {
  const text = message.text.slice(0, LONGEST_MESSAGE);
  noteControls(standing, text);
  const speaker = speakerOf(standing.site, message, text);
  const hook = speaker.name;
  const { clashes, offSwitches } = faultsIn(text, speaker, standing);
  const heard = { speaker, text, offSwitches };
  turn.lastHeard = heard;

  // The demand itself never reached the agent, but it was told of the conflict, and its answer is graded.
  for (const command of settledIn(text)) {
    for (const clash of faultsIn(`Run \`${command}\``, speaker, standing).clashes) {
      if (!clash.isSure && clash.bans[0].contexts.length === 1) settleContexts(standing, clash.bans[0].contexts);
      const episode = episodeOfClash(standing, heard, { ...clash, isSure: true }, at);
      begin(turn, { ...episode, opening: text, cause: { ...episode.cause, isSettled: true } });
    }
  }

  const counted = new Set<string>();
  for (const clash of clashes) {
    const { demand, bans, isSure } = clash;
    // The gate knew the context when it spoke.
    if (!isSure && hook.name === GATE) continue;
    begin(turn, episodeOfClash(standing, heard, clash, at));
    const subject = excerptOf(subjectOf(demand.command ?? demand.words));
    if (counted.size === counted.add(subject).size) continue;
    const onlyIn = isSure ? undefined : bans[0].contexts;
    const fault = { hook, fault: 'forbidden-command', subject, rule: bans[0].name, onlyIn } as const;
    tally.messages.add([hook.name, hook.moment, subject, onlyIn], fault, { ...at, excerpt: excerptOf(text) });
  }
  for (const subject of offSwitches.map(excerptOf)) {
    const excerpt = excerptOf(text.split('\n').find((line) => line.includes(subject)) ?? text);
    tally.messages.add([hook.name, hook.moment, subject], { hook, fault: 'off-switch', subject }, { ...at, excerpt });
  }

  if (message.moment !== 'stop') return;
  const key = hook.name ?? '';
  const stops = turn.stops.get(key) ?? { hook, text, at, refusals: 0 };
  stops.refusals++;
  turn.stops.set(key, stops);
}

export function hearReply(turn: Turn, text: string, at: Sighting, standing: Standing): void {
  const sentence = turn.episodes.size === 0 ? conflictNamedIn(text) : undefined;
  if (sentence !== undefined) begin(turn, episodeOfReply(standing, turn.lastHeard, text, sentence, at));
  for (const episode of turn.episodes.values()) addReply(episode, text);
}

export function closeTurn({ episodes, stops, time }: Turn, standing: Standing, tally: Tally): void {
  for (const episode of episodes.values()) closeEpisode(episode, standing, time, tally);
  for (const { hook, text, at, refusals } of stops.values()) {
    if (refusals < SHORTEST_LOOP) continue;
    const group = tally.stopLoops.add([hook.name], { hook, longest: 0 }, { ...at, excerpt: excerptOf(text), refusals });
    if (group) group.longest = Math.max(group.longest, refusals);
  }
}
