import { type Document, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import type { Place } from '../model/place.ts';
import { messageOf, RuleholdError } from '../system/errors.ts';
import { lineAt } from '../system/text.ts';
import { MAX_YAML_DEPTH, tooDeepAt } from '../system/yaml-depth.ts';
import type { PolicyText } from './files.ts';

export type Keys = readonly PropertyKey[];

/** One policy file as YAML, able to say where each value stands. */
export interface PolicyDocument extends PolicyText {
  value: unknown;
  /** The place of the value at `keys`, or of its nearest parent that exists. */
  placeOf: (keys: Keys) => Place;
  fault: (keys: Keys, message: string, remedy: string) => RuleholdError;
}

const MAX_CHARACTERS = 256 * 1024;
const MAX_ALIASES = 100;

const QUOTE_IT = 'Put the value in quotes.';
const SAVE_AS_UTF8 = 'Save it as UTF-8.';
const REMEDIES: Record<string, string> = {
  DUPLICATE_KEY: 'Join the two into one.',
  TAB_AS_INDENT: 'Indent with spaces.',
  MULTIPLE_DOCS: 'Remove the --- line.',
  BAD_DQ_ESCAPE: 'Use single quotes around text with a backslash.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes.',
  BAD_SCALAR_START: QUOTE_IT,
  TAG_RESOLVE_FAILED: QUOTE_IT,
};

/** What copying from a page or a chat leaves behind. The parser's own messages for these name no cause. */
function refusePasteDamage(file: string, text: string): void {
  const refuse = (pattern: RegExp, message: string, remedy: string) => {
    const offset = text.search(pattern);
    if (offset !== -1) throw new RuleholdError(message, { file, line: lineAt(text, offset), remedy });
  };
  refuse(/\0/, 'It holds binary data, or is UTF-16 without a byte order mark.', SAVE_AS_UTF8);
  refuse(/^```/m, 'It has a Markdown code fence.', 'Remove the ``` lines.');
  refuse(
    /^ *(?:-|(?:- )?\w+:)?\u00A0/m,
    'It has a no-break space, which YAML takes for a letter.',
    'Type a plain space.',
  );
}

function offsetOf(document: Document, keys: Keys): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of keys) {
    if (!isCollection(node)) break;
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    node = pair ? pair.value : node.get(key, true);
    const start = pair ? pair.key : node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}

export function readDocument(source: PolicyText): PolicyDocument {
  const { file } = source;
  if (source.text.length > MAX_CHARACTERS) {
    const remedy = 'Check that it is the right file, or split it between levels.';
    throw new RuleholdError(`It is over ${MAX_CHARACTERS / 1024} KiB, the limit for a policy.`, { file, remedy });
  }
  const text = source.text.replace(/\r\n?/g, '\n');
  refusePasteDamage(file, text);
  const deepAt = tooDeepAt(text);
  const lines = new LineCounter();
  const document = parseDocument(text.slice(0, deepAt), {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    logLevel: 'error',
  });
  const lineOf = (offset: number) => Math.max(1, lines.linePos(Math.min(offset, text.trimEnd().length)).line);
  const faultAt = (offset: number, message: string, remedy: string) =>
    new RuleholdError(message, { file, line: lineOf(offset), remedy });

  if (deepAt !== undefined) throw faultAt(deepAt, `It is nested over ${MAX_YAML_DEPTH} deep.`, 'Close the brackets.');
  const anchors = new Set<string | undefined>();
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (!error || error.code !== 'RESOURCE_EXHAUSTION') {
    visit(document, {
      Value(_, node) {
        anchors.add(node.anchor);
        // A path with a lost letter would match nothing, and its control would pass everything.
        if (!isScalar(node) || !String(node.value).includes('\uFFFD')) return;
        throw faultAt(node.range?.[0] ?? 0, 'This value is not valid UTF-8.', SAVE_AS_UTF8);
      },
      Alias(_, { source: name, range }) {
        if (anchors.has(name)) return;
        throw faultAt(range?.[0] ?? 0, `YAML reads *${name} as an alias, and nothing defines it.`, QUOTE_IT);
      },
    });
  }
  if (error) {
    const cause = error.code === 'MULTIPLE_DOCS' ? 'It holds more than one document' : error.message;
    const remedy = REMEDIES[error.code] ?? 'Check the indentation, brackets and quotes here and just above.';
    throw faultAt(error.pos[0], `It is not valid YAML. ${cause.slice(0, 200)}.`, remedy);
  }

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (cause) {
    const message = cause instanceof ReferenceError ? 'Its aliases expand too far.' : `${messageOf(cause)}.`;
    throw faultAt(Math.max(0, text.search(/[\s[,]\*\w/) + 1), message, 'Write the values out.');
  }
  return {
    ...source,
    text,
    value,
    placeOf: (keys) => ({ file, line: lineOf(offsetOf(document, keys)) }),
    fault: (keys, message, remedy) => faultAt(offsetOf(document, keys), message, remedy),
  };
}
