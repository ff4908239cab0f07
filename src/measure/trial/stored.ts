import path from 'node:path';
import * as z from 'zod';
import { writeAtomically } from '../../system/edits.ts';
import { type Machine, statePath } from '../../system/machine.ts';
import { mainCheckoutOf } from '../../system/repository.ts';
import { parseJson } from '../../system/structured.ts';
import { readText } from '../../system/text.ts';
import { fingerprint } from '../runner/plan.ts';
import type { Provenance } from '../runner/provenance.ts';
import { readStored } from '../runner/records.ts';
import { type ArmResult, armResults } from './analysis.ts';
import { type Observation, observationShape } from './observation.ts';
import { counting } from './records.ts';

/** A trial as `trial run` left it. The records stay the evidence; this is kept so that a repository can find its results. */
export interface StoredTrial {
  provenance: Provenance;
  observations: Observation[];
  /** Copies. */
  arms: ArmResult[];
}

const [text, number] = [z.string(), z.number()];

const storedShape = z.object({
  version: z.literal(1),
  storedAt: text,
  provenance: z.object({
    plan: text,
    rehearsal: z.boolean(),
    agent: text,
    hostVersions: z.array(text),
    models: z.array(text),
    date: text.optional(),
    runs: number,
    missing: number,
    cutLines: number,
    costUsd: number,
    tokens: number,
    approximations: z.array(text),
  }),
  observations: z.array(observationShape),
});

const folderOf = (machine: Machine, root: string): string | undefined =>
  statePath(machine, 'trials', fingerprint(mainCheckoutOf(machine.fs, root)));

export function storeTrial(machine: Machine, root: string, provenance: Provenance, observations: Observation[]): void {
  const folder = folderOf(machine, root);
  if (folder === undefined || observations.length === 0) return;
  const stored = { version: 1, storedAt: new Date().toISOString(), provenance, observations };
  writeAtomically(path.join(folder, `${provenance.plan}.json`), `${JSON.stringify(stored)}\n`, { ownerOnly: true });
}

/** The trials that were run in the repository at `root`, newest first. Throws a RuleholdError for a damaged one. */
export function storedTrials(machine: Machine, root: string): StoredTrial[] {
  const folder = folderOf(machine, root);
  if (folder === undefined) return [];
  return machine.fs
    .list(folder)
    .filter(({ name }) => name.endsWith('.json'))
    .map(({ name }) => path.join(folder, name))
    .map((file) => readStored(storedShape, parseJson(readText(machine.fs, file) ?? '').value, { file }))
    .sort((a, b) => (a.storedAt < b.storedAt ? 1 : -1))
    .map(({ provenance, observations }) => ({
      provenance,
      observations,
      arms: armResults(counting('copied', observations)),
    }));
}
