// Turns the schema's verdict on a policy into one error with a line, a cause and a remedy.
import type * as z from 'zod';
import type { RuleholdError } from '../system/errors.ts';
import { didYouMean } from '../system/suggest.ts';
import { isRecord, stringAt, valueAt } from '../system/values.ts';
import { listed, shortened } from '../system/words.ts';
import type { Keys, PolicyDocument } from './document.ts';
import { POLICY_VERSION, policyJsonSchema, policySchema, type WrittenPolicy } from './schema.ts';

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  array: 'a list',
  object: 'a map of keys',
  record: 'a map of keys',
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
};

const shown = (value: unknown): string => (typeof value === 'string' ? `"${shortened(value, 60)}"` : kindOf(value));

function kindOf(value: unknown): string {
  if (value === null) return 'empty';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return KINDS[Array.isArray(value) ? 'array' : typeof value] ?? 'something else';
}

const isWrongKind = (issue: Issue): boolean =>
  issue.path.length === 0 &&
  (issue.code === 'invalid_type' || (issue.code === 'invalid_union' && issue.errors.flat().every(isWrongKind)));

/** A union reports every alternative; the one that fits the value's own kind has the real fault. */
function innermost(issues: readonly Issue[]): Issue | undefined {
  // A misspelt key also shows as a missing one, and the misspelling is the cause.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue?.code !== 'invalid_union' && issue?.code !== 'invalid_key') return issue;
  const alternatives = issue.code === 'invalid_key' ? [issue.issues] : issue.errors;
  const fitting = alternatives.filter((alternative) => !alternative.some(isWrongKind));
  const inner = innermost((Array.isArray(issue.input) ? fitting.at(-1) : fitting[0]) ?? alternatives[0] ?? []);
  return inner && { ...inner, path: [...issue.path, ...inner.path] };
}

function keysAllowedAt(schema: unknown, keys: Keys): string[] {
  const alternatives = valueAt(schema, 'anyOf');
  if (Array.isArray(alternatives)) return alternatives.flatMap((inner) => keysAllowedAt(inner, keys));
  if (!isRecord(schema)) return [];
  const [key, ...rest] = keys;
  if (key === undefined) return isRecord(schema['properties']) ? Object.keys(schema['properties']) : [];
  if (typeof key === 'number') return keysAllowedAt(schema['items'], rest);
  return keysAllowedAt(valueAt(schema, 'properties', String(key)) ?? schema['additionalProperties'], rest);
}

function explain(issue: Issue, { fault }: PolicyDocument): RuleholdError {
  const { path, input } = issue;
  const key = `"${path.findLast((part) => typeof part === 'string') ?? 'policy'}"`;
  const subject = typeof path.at(-1) === 'number' ? `An item of ${key}` : key;
  if (issue.code === 'unrecognized_keys') {
    const [unknown = ''] = issue.keys;
    const allowed = keysAllowedAt(policyJsonSchema(), path).filter((name) => name !== '$schema');
    const isStrayText = unknown.includes(' ') && valueAt(input, unknown) === null;
    const remedy = isStrayText ? 'Inside { }, put text with a comma in quotes.' : didYouMean(unknown, allowed);
    return fault([...path, unknown], `There is no key ${shown(unknown)} here.`, remedy);
  }
  if (input === undefined) return fault(path, `${key} is missing.`, 'Add it.');
  switch (issue.code) {
    case 'invalid_type': {
      const wanted = KINDS[issue.expected] ?? issue.expected;
      const textRemedy = input === null ? 'Give it a value; one that starts with # needs quotes.' : 'Put it in quotes.';
      const listRemedy = issue.expected === 'array' ? 'Start each item with "- ".' : `Write ${wanted}.`;
      const remedy = issue.expected === 'string' ? textRemedy : listRemedy;
      return fault(path, `${subject} must be ${wanted}, but is ${shown(input)}.`, remedy);
    }
    case 'invalid_value': {
      const values = issue.values.map(String);
      const remedy = typeof input === 'string' ? didYouMean(input, values) : `Use ${listed(values, 'or')}.`;
      return fault(path, `${subject} cannot be ${shown(input)}.`, remedy);
    }
    case 'invalid_format':
      return fault(path, `${shown(input)} is not ${issue.message}.`, 'Write it in that form.');
    case 'too_small':
      if (issue.minimum > 1) return fault(path, `${subject} needs at least ${issue.minimum} items.`, 'Add one.');
      return fault(path, `${subject} is empty.`, 'Fill it in, or remove it.');
    case 'too_big':
      return fault(path, `${subject} is longer than ${issue.maximum}, the limit.`, 'Shorten it.');
    default:
      return fault(path, issue.message, stringAt(issue, 'params', 'remedy') ?? 'Correct it.');
  }
}

function checkVersion({ value, fault }: PolicyDocument): void {
  const version = valueAt(value, 'version');
  if (version === POLICY_VERSION) return;
  const start = `Start the file with "version: ${POLICY_VERSION}".`;
  if (version === undefined) throw fault([], value === null ? 'The policy is empty.' : 'It has no version.', start);
  if (version === String(POLICY_VERSION)) throw fault(['version'], 'The version is in quotes.', start);
  if (typeof version !== 'number' || version < POLICY_VERSION) {
    throw fault(['version'], `There is no version ${shown(version)}.`, start);
  }
  const message = `It is version ${version}, and this rulehold reads version ${POLICY_VERSION}.`;
  throw fault(['version'], message, 'Upgrade rulehold.');
}

export function validated(document: PolicyDocument): WrittenPolicy {
  checkVersion(document);
  const result = policySchema.safeParse(document.value, { reportInput: true });
  if (result.success) return result.data;
  const issue = innermost(result.error.issues);
  throw issue ? explain(issue, document) : result.error;
}
