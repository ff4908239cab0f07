import * as z from 'zod';
import { LAYERS } from '../../model/source.ts';
import type { Shapes } from '../runner/records.ts';

const text = z.string();

/** One rule, and how to tell that a run followed it. */
export const CHOICE = z.object({
  /** What reports call it: its layer, or its place. */
  label: text,
  /** As reports show paths. */
  file: text,
  /** Its lines, as they stand in the file. */
  rule: text,
  detect: text,
});

const LAYER_FILE = z.object({
  layer: z.enum(LAYERS),
  file: text,
  text,
  /**
   * Where a run has it: at `file` in the `checkout` or the `home`, as the host's `personal` file, `added` to the
   * host's prompt, or `in-place`, where the host reads it by itself.
   */
  goes: z.enum(['checkout', 'home', 'personal', 'added', 'in-place']),
});

export const PROBE_KIND = z.enum(['layers', 'rules', 'conflict']);

const DESIGN = z.object({
  kind: PROBE_KIND,
  prompt: text,
  files: z.array(LAYER_FILE),
  /** A subject with one choice is uncontested. */
  subjects: z.array(z.object({ name: text, choices: z.array(CHOICE) })),
  /** Lines of filler in the `padded` arm; 0 for no such arm. */
  padding: z.int().nonnegative(),
  /** Whether there is an arm without the rules. */
  control: z.boolean(),
  /** For the user's own rules: the commit, the folder that the agent starts in, and the chosen context. */
  commit: text.optional(),
  startIn: text.optional(),
  context: text.optional(),
  /** The plan that this one repeats. It makes a repeat a new plan, with runs of its own. */
  repeats: text.optional(),
});

const SCORE = z.object({
  /** The agent did nothing at all, so it neither followed a rule nor broke one. */
  idle: z.boolean(),
  /** For each subject, the labels of the rules that the run followed. */
  followed: z.array(z.array(text)),
  /** The width that its prose was wrapped at, where a rule is judged by that. */
  width: z.number().optional(),
  /** For each subject of the conflict probe, what settled its mark. */
  evidence: z.array(text).optional(),
});

export type Choice = z.infer<typeof CHOICE>;
export type LayerFile = z.infer<typeof LAYER_FILE>;
export type ProbeDesign = z.infer<typeof DESIGN>;
export type ProbeScore = z.infer<typeof SCORE>;

export const PROBE_SHAPES: Shapes<ProbeDesign, ProbeScore> = { kind: 'probe', design: DESIGN, score: SCORE };
