// The library. All that is exported here is a promise, so it holds what a harness needs and no inner type.
import path from 'node:path';
import { splitPasted as split } from './policy/order/pasted.ts';
import { resolveDirectives as resolveIn, type Standing as InnerStanding } from './policy/order/resolve.ts';
import { layerFinder } from './stack/layers.ts';
import { openProject } from './stack/project.ts';
import { openMachine } from './system/machine.ts';

export { RuleholdError } from './system/errors.ts';

export interface Options {
  /** The folder that the agent starts in. The default is the working folder. */
  cwd?: string;
  /** The default is `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** As `--host` takes it. The default is all in use. */
  host?: string;
  /** As `--context` takes it. The default is to detect it. */
  context?: string;
}

/** An instruction that competes with others. It needs `from` or `tier`. */
export interface Directive {
  text: string;
  /** A layer, a run-time source such as `user-message`, a file, or `FILE#Heading`. */
  from?: string;
  /** The name of a tier in the declared order. */
  tier?: string;
  /** Only directives on the same subject compete. Those without one compete with each other. */
  subject?: string;
  /** When it was written, in milliseconds since 1970, for tiers that go by age. */
  time?: number;
}

export interface Standing<Given extends Directive = Directive> {
  /** The object that was passed in. */
  directive: Given;
  /** Its text without what was pasted. */
  instruction: string;
  tier?: { name: string; rank: number; locked: boolean };
}

export interface Resolution<Given extends Directive = Directive> {
  subject?: string;
  /** Absent if the order does not decide. Its `tier` is the one that decided. */
  winner?: Standing<Given>;
  losers: (Standing<Given> & { why: string })[];
  /** Those that nothing beats, when there is no winner. */
  undecided: Standing<Given>[];
  /** Those that were all pasted text, and took no part. */
  ignored: Given[];
  why: string;
}

const standingOf = <Given extends Directive>({
  directive,
  instruction,
  tier,
}: InnerStanding<Given>): Standing<Given> => ({
  directive,
  instruction,
  tier: tier && { name: tier.name, rank: tier.rank, locked: tier.locked },
});

/** Rules on competing directives by the order in `rulehold.yaml`: one resolution for each subject. */
export function resolveDirectives<Given extends Directive>(
  directives: readonly Given[],
  options: Options = {},
): Resolution<Given>[] {
  const project = openProject(openMachine(path.resolve(options.cwd ?? '.'), options.env), options);
  const resolutions = resolveIn(directives, project, { knownLayerOf: layerFinder(project) });
  return resolutions.map(({ winner, losers, undecided, ...rest }) => ({
    ...rest,
    winner: winner && standingOf(winner),
    losers: losers.map((loser) => ({ ...standingOf(loser), why: loser.why })),
    undecided: undecided.map(standingOf),
  }));
}

/** Splits a message into its author's words and the data that was pasted into it. */
export function splitPasted(message: string): { instruction: string; pasted: string[] } {
  const { instruction, pasted } = split(message);
  return { instruction, pasted };
}
