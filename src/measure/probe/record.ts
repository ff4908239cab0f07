import * as z from 'zod';
import type { Place } from '../../model/place.ts';
import { RuleholdError } from '../../system/errors.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { parseJson } from '../../system/structured.ts';
import { lineEndOf, readText, splitLines } from '../../system/text.ts';
import { fingerprint } from '../runner/plan.ts';
import { AGENT, readStored } from '../runner/records.ts';
import { CHOICE, PROBE_KIND } from './design.ts';
import { recordFileOf } from './record-file.ts';

const text = z.string();
const count = z.int().nonnegative();

const MEASUREMENT = z.object({
  version: z.literal(1),
  kind: PROBE_KIND,
  plan: text,
  date: z.iso.date(),
  /** When its last run began. It tells two measurements of one day apart. */
  time: z.iso.datetime().optional(),
  agent: AGENT,
  hostVersions: z.array(text),
  models: z.array(text),
  runs: z.int().positive().max(10_000),
  prompt: text,
  padding: count.max(10_000),
  control: z.boolean(),
  startIn: text.optional(),
  context: text.optional(),
  /** For a probe of the user's own rules. */
  rules: z.array(CHOICE),
  files: z.array(z.object({ file: text, hash: text })),
  counts: z.array(
    z
      .object({ arm: text, subject: text, label: text, events: count, runs: count })
      .refine(({ events, runs }) => events <= runs),
  ),
});

/** What the record keeps of one probe, to repeat it and to tell whether it still holds. */
export type Measurement = z.infer<typeof MEASUREMENT>;

export const hashOfText = (content: string): string => fingerprint(splitLines(content.trimEnd()));

/** A newer measurement of the same thing replaces the older. */
export const keyOf = ({ kind, agent, rules }: Measurement): string =>
  fingerprint([kind, agent.host, agent.command, agent.model, rules.map(({ file, rule }) => [file, rule])]);

const momentOf = ({ date, time = date }: Measurement): number => Date.parse(time);

const OPENING = /^<!-- rulehold:probe (.*) -->\s*$/;
const CLOSING = '<!-- /rulehold:probe -->';

interface Block extends Place {
  endLine: number;
  measurement: Measurement;
}

function blocksIn(file: string, lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let fence: string | undefined;
  let open: Omit<Block, 'endLine'> | undefined;
  const unclosed = ({ line }: Place) =>
    new RuleholdError('This measurement has lost its closing marker.', {
      file,
      line,
      remedy: `Put ${CLOSING} after it.`,
    });
  for (const [index, line] of lines.entries()) {
    // The layer files are quoted in fences, and may hold anything.
    const ticks = open && line.match(/^`{3,}/)?.[0];
    if (ticks && (fence === undefined || ticks.length >= fence.length)) fence = fence === undefined ? ticks : undefined;
    if (fence !== undefined) continue;
    const [data, place] = [line.match(OPENING)?.[1], { file, line: index + 1 }];
    if (data !== undefined && open) throw unclosed(open);
    if (data !== undefined) open = { ...place, measurement: readStored(MEASUREMENT, parseJson(data).value, place) };
    if (open && line.trimEnd() === CLOSING) {
      blocks.push({ ...open, endLine: place.line });
      open = undefined;
    }
  }
  if (open) throw unclosed(open);
  return blocks;
}

/** The measurements in the repository's record, each with its place there. */
export function readRecord(fs: FileSystem, root: string): (Place & { measurement: Measurement })[] {
  const file = recordFileOf(root);
  return blocksIn(file, splitLines(readText(fs, file) ?? ''));
}

const HEAD = [
  '# Agent precedence',
  '',
  'Counts from `rulehold probe`. They hold for the host, model and text named with them, and for no other.',
  '`rulehold probe --rerun` repeats them. Text outside the marked sections is yours, and is kept.',
  '',
];

/** The record with `section` in place of the earlier measurement of the same thing, or else at its end. */
export function withMeasurement(
  file: string,
  before: string | undefined,
  measurement: Measurement,
  section: readonly string[],
): string {
  const lines = before === undefined ? HEAD : splitLines(before);
  // `>` could end the comment.
  const block = [
    `<!-- rulehold:probe ${JSON.stringify(measurement).replace(/[<>\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)} -->`,
    '',
    ...section,
    '',
    CLOSING,
  ];
  const earlier = blocksIn(file, lines).find((one) => keyOf(one.measurement) === keyOf(measurement));
  if (before !== undefined && earlier && momentOf(earlier.measurement) > momentOf(measurement)) return before;
  const after = earlier
    ? lines.toSpliced(earlier.line - 1, earlier.endLine - earlier.line + 1, ...block)
    : [...lines, ...(lines.at(-1) === '' ? [] : ['']), ...block, ''];
  return after.join(lineEndOf(before ?? ''));
}
