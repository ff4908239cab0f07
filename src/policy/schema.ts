// The shape of rulehold.yaml. schema/rulehold.schema.json is generated from it, so descriptions are for editors.
import * as z from 'zod';
import { RUN_TIME_SOURCES } from '../model/order.ts';
import { DURATION } from './duration.ts';
import { globFault, type PatternFault, regexFault } from './patterns.ts';

export const POLICY_VERSION = 1;

const text = z.string().min(1).max(2000);
const name = z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u, 'a name of letters, digits and hyphens');
const duration = z.string().regex(DURATION, 'a length of time such as 30m, 24h or 7d');

const pattern = (faultOf: (written: string) => PatternFault | undefined) =>
  text.check(({ value, issues }) => {
    const fault = value.length > 2000 ? undefined : faultOf(value);
    if (fault) issues.push({ code: 'custom', input: value, message: fault.message, params: fault });
  });
const glob = pattern(globFault);
const regex = pattern(regexFault);

const oneOrMore = <Item extends z.ZodType>(item: Item) => z.union([item, z.array(item).min(1)]);
const contexts = oneOrMore(name).optional().describe('The contexts that it holds in. Without this, all.');

const expected = z.record(text, z.union([z.string(), z.number(), z.boolean()]));
const sign = z.strictObject({
  env: expected.optional().describe('Variables and their values. true stands for any value that means "on".'),
  marker: text.optional().describe('A file that exists in this context.'),
  payload: expected.optional().describe("Values in the hook's payload, by dotted key."),
});

const deny = z.strictObject({
  command: oneOrMore(text).optional().describe('A command as a shell takes it, such as git push --force.'),
  write: oneOrMore(glob).optional().describe('Files that may not be made, changed or removed.'),
  content: z
    .strictObject({
      files: oneOrMore(glob).optional(),
      regex: regex.optional(),
      pattern: text.optional().describe('An ast-grep pattern, such as console.log($$$).'),
    })
    .optional()
    .describe('Text or code that may not be added to a file.'),
  tool: glob.optional().describe("A tool's name, MCP ones included."),
  arguments: z.record(text, regex).optional().describe('With tool: a regex for each dotted key. All must match.'),
});

const lint = z.strictObject({
  with: z.literal('eslint').optional().describe("The project's own ESLint. This is the default."),
  command: text.optional().describe('The command line of another linter.'),
  files: oneOrMore(glob),
  when: z.enum(['before', 'after']).optional().describe('Refuse before the write (the default), or report after it.'),
  suppressions: oneOrMore(regex).optional().describe('Comments that silence the linter, and may not be added.'),
});

const control = z.strictObject({
  id: name,
  backs: text.optional().describe('The prose that it enforces, as FILE#words of the rule.'),
  in: contexts,
  deny: deny.optional(),
  lint: lint.optional().describe('Refuses a write that adds a finding.'),
  stop: z
    .strictObject({ require: oneOrMore(z.enum(['committed', 'pushed'])) })
    .optional()
    .describe('Refuses to stop while work exists only on this disk.'),
  mode: z.enum(['deny', 'ask', 'log']).optional().describe('log lets the call through and records it.'),
  owner: text.optional().describe('Who does the forbidden thing instead.'),
  due: duration.optional().describe('How long the owner has to do it.'),
  message: text.optional().describe('What the agent should do instead.'),
  examples: z
    .strictObject({ refuse: oneOrMore(z.string()).optional(), pass: oneOrMore(z.string()).optional() })
    .optional()
    .describe('Calls for drill: commands, paths or file contents, as the control takes.'),
});

const source = glob.describe('A layer, a run-time source, a file or glob, or FILE#Heading.');
const tier = z.strictObject({
  tier: name,
  from: oneOrMore(
    z.union([
      source,
      z.strictObject({
        source,
        within: duration.optional().describe('Only text that is at most this old.'),
        named: glob.optional().describe('Only files whose name matches.'),
      }),
    ]),
  )
    .optional()
    .describe('Its sources. Without this, the layer or run-time source of the same name.'),
  text: z.string().min(1).optional().describe('Text that a runner or a brief injects, given here.'),
  injected: z.boolean().optional().describe('A runner or a brief adds its files. The default in a tier with "in".'),
  in: contexts,
  locked: z.boolean().optional().describe('Nothing below overrides it, and agents cannot edit it.'),
  descriptive: z.boolean().optional().describe('It states facts, and never wins as an instruction.'),
  newestWins: z.boolean().optional().describe('Within the tier, the newer text wins.'),
  about: text.optional().describe('A few words that stand for it in the quoted chain.'),
});

const exception = z.strictObject({
  tier: name.describe('The lower tier, which wins.'),
  beats: name.describe('The higher tier, which loses.'),
  on: oneOrMore(text).optional().describe('Only where the winning text has one of these phrases.'),
  against: z.enum(RUN_TIME_SOURCES).optional().describe('Only where the losing text comes from this source.'),
});

const directive = z.strictObject({
  id: text.optional().describe('What winner calls it. Without this, its from or tier.'),
  from: text.optional().describe('A layer, a run-time source, a file, or FILE#Heading.'),
  tier: name.optional(),
  says: text,
  age: duration.optional(),
});

const scenario = z.strictObject({
  name: text,
  in: contexts,
  directives: z.array(directive).min(2),
  winner: text.describe("A directive's id, from or tier, or undecided."),
});

export const policySchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(POLICY_VERSION),
    contexts: z.record(name, oneOrMore(sign)).nullish().describe('How to recognise each context.'),
    order: z.array(tier).max(100).nullish().describe('The tiers, highest first.'),
    exceptions: z.array(exception).max(100).nullish().describe('Where a lower tier beats a higher one.'),
    scenarios: z.array(scenario).nullish().describe('Worked conflicts, which order test runs.'),
    memories: z
      .strictObject({ log: text.describe('Where conflicts between memories are logged: FILE or FILE#Heading.') })
      .optional(),
    tell: oneOrMore(z.enum(['order', 'pasted']))
      .optional()
      .describe('What the hook tells the agent: the order at the start, and which parts of a prompt were pasted.'),
    controls: z.array(control).nullish().describe('What the gate refuses.'),
    offSwitches: oneOrMore(text).optional().describe('Words that agents must never be shown.'),
    checks: z
      .record(name, z.enum(['error', 'warning', 'note', 'off']))
      .nullish()
      .describe('The severity of each check, by id.'),
  })
  .meta({ title: 'rulehold policy' });

export type WrittenPolicy = z.infer<typeof policySchema>;
export type WrittenControl = z.infer<typeof control>;
export type WrittenTier = z.infer<typeof tier>;
export type WrittenScenario = z.infer<typeof scenario>;
export type WrittenSign = z.infer<typeof sign>;

/** A setting that may be absent, one value or a list. */
export function listOf<Item>(value: Item | Item[] | null | undefined): Item[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export const policyJsonSchema = () => z.toJSONSchema(policySchema, { target: 'draft-7' });
