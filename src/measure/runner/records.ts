import path from 'node:path';
import * as z from 'zod';
import type { Plan, RunRecord } from '../../model/run.ts';
import { RuleholdError } from '../../system/errors.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { readJsonLines } from '../../system/json-lines.ts';
import { refuseNewerFormat } from '../../system/stored-format.ts';
import { parseJson } from '../../system/structured.ts';
import { readText } from '../../system/text.ts';
import { uniqueBy } from '../../system/values.ts';
import { type Shard, slotKey } from './plan.ts';

/** The records of one plan, from one folder or from many shards. */
export interface Results<Design = unknown, Score = unknown> {
  plan: Plan<Design>;
  /** One for each run that has ended, by round. */
  runs: RunRecord<Score>[];
  /** Attempts that count only toward the spending: void ones, and second records of one run. */
  uncounted: RunRecord<Score>[];
  /** Runs of the plan that have no record yet. */
  missing: number;
  /** Lines that a kill or a full disk cut short. Their runs count as not made. */
  cutLines: number;
}

/** How a command's own data in the records is checked. */
export interface Shapes<Design, Score> {
  kind: string;
  design: z.ZodType<Design>;
  score: z.ZodType<Score>;
}

export const PLAN_FILE = 'plan.json';
const RECORDS_FILE = /^runs(-\d+-of-\d+)?\.jsonl$/;

export const recordsFileOf = (folder: string, shard: Shard | undefined): string =>
  path.join(folder, shard ? `runs-${shard.index}-of-${shard.count}.jsonl` : 'runs.jsonl');

const text = z.string();
const amount = z.number().nonnegative();

export const AGENT = z.object({ host: text.optional(), command: text.optional(), model: text.optional() });

const planShape = <Design>(design: z.ZodType<Design>) =>
  z.object({
    version: z.literal(1),
    id: text,
    kind: text,
    agent: AGENT,
    rehearsal: z.boolean(),
    arms: z.array(text),
    design,
    runs: z.int().positive(),
  });

const recordShape = <Score>(score: z.ZodType<Score>) =>
  z.object({
    version: z.literal(1),
    plan: text,
    arm: text,
    repeat: z.int().positive(),
    ending: z.enum(['finished', 'failed', 'timed-out', 'void']),
    error: text.optional(),
    rehearsal: z.boolean(),
    date: z.iso.datetime(),
    host: text.optional(),
    hostVersion: text.optional(),
    model: text.optional(),
    commit: text,
    approximations: z.array(text),
    agentMs: amount,
    overheadMs: amount,
    turns: amount,
    costUsd: amount.optional(),
    tokens: z.object({ input: amount, output: amount }).optional(),
    transcript: text,
    diff: text,
    score: score.optional(),
    scoreError: text.optional(),
  });

/** Checks one stored value of format 1, and refuses a newer one by name. */
export function readStored<Value>(
  shape: z.ZodType<Value>,
  value: unknown,
  place: { file: string; line?: number },
): Value {
  refuseNewerFormat(value, 1, place);
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.');
  throw new RuleholdError(`It is not as rulehold wrote it${field ? ` (see \`${field}\`)` : ''}.`, {
    ...place,
    remedy: 'Restore it, or remove it.',
  });
}

function readPlan<Design>(fs: FileSystem, folder: string, { kind, design }: Shapes<Design, unknown>): Plan<Design> {
  const file = path.join(folder, PLAN_FILE);
  const { value } = parseJson(readText(fs, file) ?? '');
  const found = readStored(planShape(z.unknown()), value, { file });
  if (found.kind === kind) return { ...found, design: readStored(design, found.design, { file }) };
  throw new RuleholdError(`These are the records of a ${found.kind}, not of a ${kind}.`, {
    file: folder,
    remedy: 'Name another folder.',
  });
}

/** A folder of records, or the folders in it, as a download of several shards has them. */
function foldersOfRecords(fs: FileSystem, given: string): string[] {
  const holdsPlan = (folder: string) => fs.stat(path.join(folder, PLAN_FILE)) !== undefined;
  const found = [
    given,
    ...fs
      .list(given)
      .map(({ name }) => path.join(given, name))
      .sort(),
  ].filter(holdsPlan);
  if (found.length > 0) return found;
  throw new RuleholdError(`There is no ${PLAN_FILE} here.`, {
    file: given,
    remedy: 'Name the folder that --out named.',
  });
}

export function anotherPlan(found: string, wanted: string, place: { file: string; line?: number }): RuleholdError {
  return new RuleholdError(`It belongs to another plan (${found}, not ${wanted}).`, {
    ...place,
    remedy: 'Runs add up only if the agent, model, options and commit are the same. Keep each plan in its own folder.',
  });
}

/** Merges the records in `given`. A run that was recorded twice counts once; records of another plan are refused. */
export function readResults<Design, Score>(
  fs: FileSystem,
  given: readonly [string, ...string[]],
  shapes: Shapes<Design, Score>,
): Results<Design, Score> {
  const folders = uniqueBy(
    given.flatMap((folder) => foldersOfRecords(fs, folder)),
    (folder) => fs.realPath(folder),
  );
  const plan = readPlan(fs, folders[0] ?? given[0], shapes);
  const shape = recordShape(shapes.score);
  const records: RunRecord<Score>[] = [];
  let cutLines = 0;
  for (const folder of folders) {
    const { id, runs } = readPlan(fs, folder, shapes);
    if (id !== plan.id) throw anotherPlan(id, plan.id, { file: folder });
    plan.runs = Math.max(plan.runs, runs);
    for (const { name } of fs.list(folder).filter((entry) => RECORDS_FILE.test(entry.name))) {
      const file = path.join(folder, name);
      const lines = readJsonLines(fs, file);
      cutLines += lines.cutLines.length;
      for (const { line, value } of lines.records) {
        const record = readStored(shape, value, { file, line });
        if (record.plan !== plan.id) throw anotherPlan(record.plan, plan.id, { file, line });
        if (!plan.arms.includes(record.arm)) {
          throw new RuleholdError(`The plan has no arm "${record.arm}".`, {
            file,
            line,
            remedy: 'Restore it, or remove it.',
          });
        }
        records.push(record);
      }
    }
  }
  const inOrder = records.sort((a, b) => a.repeat - b.repeat || Date.parse(a.date) - Date.parse(b.date));
  const runs = uniqueBy(
    inOrder.filter(({ ending }) => ending !== 'void'),
    slotKey,
  );
  const counted = new Set(runs);
  const missing = Math.max(0, plan.runs * plan.arms.length - runs.length);
  return { plan, runs, uncounted: inOrder.filter((record) => !counted.has(record)), missing, cutLines };
}
