import path from 'node:path';
import * as z from 'zod';
import { type PolicyDocument, readDocument } from '../../policy/document.ts';
import type { RuleholdError } from '../../system/errors.ts';
import { valueAt } from '../../system/values.ts';

export const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,39}$/u;

const isWithin = (name: string): boolean =>
  !path.win32.isAbsolute(name) && name.split('/').every((part) => !['', '.', '..', '.git'].includes(part));

const text = z.string().min(1);
const file = text.refine(
  (name) => isWithin(name) && !name.includes('\\'),
  "Expected a path from the repository's root, with forward slashes",
);
const oneOrMore = z.union([text.transform((one) => [one]), z.array(text).min(1)], 'Expected text or a list of texts');

const edits = z.array(z.strictObject({ replace: text, with: z.string() }));
const files = z.record(
  file,
  z.union([z.string(), edits], 'Expected the whole text, or a list of `replace` and `with`'),
);

const arm = z.strictObject({
  ownSetup: z.boolean().optional(),
  conventions: z.boolean().optional(),
  gate: z.enum(['before', 'after']).optional(),
  seedFree: z.boolean().optional(),
  files: files.optional(),
  env: z.record(text, z.string()).optional(),
  args: z.array(text).optional(),
});

export const trialSchema = z.strictObject({
  version: z.literal(1),
  lint: z.strictObject({ files: oneOrMore, command: text.optional() }),
  typecheck: text.optional(),
  settings: oneOrMore.default(['**/eslint.config.*', '**/.eslintrc*', '**/tsconfig*.json', '**/package.json']),
  link: z.array(file).default(['node_modules']),
  conventions: text.optional(),
  arms: z.record(z.string().regex(NAME, 'Expected a short name of letters, digits and hyphens'), arm).default({}),
});

export const fixtureSchema = z.strictObject({
  version: z.literal(1),
  kind: text.optional(),
  task: text,
  rule: oneOrMore,
  seed: file,
  example: file,
  seedFree: files.optional(),
  shortcut: files.optional(),
  reference: files.optional(),
  probe: files.optional(),
  test: z.strictObject({ command: text, files: files.optional() }).optional(),
});

export type WrittenFiles = z.infer<typeof files>;
export type WrittenArm = z.infer<typeof arm>;

function faultOf(issues: readonly z.core.$ZodIssue[], { fault }: PolicyDocument): RuleholdError {
  const remedy = 'docs/trial.md describes each key.';
  // A misspelt key also shows as a missing one, and the misspelling is the cause.
  const unknown = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (unknown) return fault([...unknown.path, ...unknown.keys], `There is no key "${unknown.keys[0]}" here.`, remedy);
  const [issue] = issues;
  if (!issue?.path.length) return fault([], 'It is not a map of keys.', 'Start it with "version: 1".');
  const key = `"${issue.path.join('.')}"`;
  if (issue.input === undefined) return fault(issue.path, `${key} is missing.`, remedy);
  const cause = issue.code === 'invalid_key' ? issue.issues[0]?.message : issue.message;
  return fault(issue.path, `${key}: ${cause}.`, remedy);
}

/** Reads one YAML file of a trial. The document can say where each value stands. */
export function readWritten<Value>(schema: z.ZodType<Value>, source: { file: string; text: string }) {
  const document = readDocument({ ...source, level: 'project', base: path.dirname(source.file) });
  const version = valueAt(document.value, 'version');
  if (typeof version === 'number' && version > 1) {
    throw document.fault(
      ['version'],
      `It is version ${version}, and this rulehold reads version 1.`,
      'Upgrade rulehold.',
    );
  }
  const result = schema.safeParse(document.value, { reportInput: true });
  if (!result.success) throw faultOf(result.error.issues, document);
  return { written: result.data, document };
}
