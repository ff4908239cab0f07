// Adds to a policy by inserting text, because writing it out again would lose the author's layout.
import { Document, isMap, isScalar, isSeq, parseDocument, stringify, visit } from 'yaml';
import { RuleholdError } from '../../system/errors.ts';
import { lineEndOf } from '../../system/text.ts';
import type { WrittenControl } from '../schema.ts';

function rootOf(file: string, text: string) {
  const { contents } = parseDocument(text);
  if (isMap(contents) && !contents.flow) return contents;
  const remedy = 'Write one top-level key a line, or add the settings by hand.';
  throw new RuleholdError('It is written as one { } map, which init cannot add to.', { file, remedy });
}

const pairOf = (file: string, text: string, key: string) =>
  rootOf(file, text).items.find((pair) => isScalar(pair.key) && pair.key.value === key);

export const hasKey = (file: string, text: string, key: string): boolean => pairOf(file, text, key) !== undefined;

function inserted(text: string, offset: number, lines: string): string {
  const before = text.slice(0, offset);
  const added = `${before.endsWith('\n') ? '' : '\n'}${lines}\n`;
  return before + added.replaceAll('\n', lineEndOf(text)) + text.slice(offset);
}

/** `yaml` starts with a top-level key that `text` does not have. */
export function withKey(text: string, yaml: string): string {
  const documentEnd = text.search(/^\.\.\.\s*$/m);
  return inserted(text, documentEnd === -1 ? text.length : documentEnd, `\n${yaml}`);
}

function asItems(controls: readonly WrittenControl[], indent: number): string {
  const document = new Document(controls, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { value }) {
      if (isMap(value)) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 }).trimEnd().replace(/^/gm, ' '.repeat(indent));
}

function endOfLine(text: string, offset: number): number {
  const lineEnd = text.indexOf('\n', offset - 1);
  return lineEnd === -1 ? text.length : lineEnd + 1;
}

export function withControls(file: string, text: string, controls: readonly WrittenControl[]): string {
  if (controls.length === 0) return text;
  const pair = pairOf(file, text, 'controls');
  if (!pair) return withKey(text, `controls:\n${asItems(controls, 2)}`);
  const { key, value } = pair;
  const [start, end] = value?.range ?? [key.range[1], key.range[1]];
  if (!isSeq(value) || value.items.length === 0) {
    const emptied = text.slice(0, start) + text.slice(end);
    return inserted(emptied, endOfLine(emptied, start), asItems(controls, 2));
  }
  const lastEnd = value.items.at(-1)?.range[1] ?? end;
  if (!value.flow) {
    const indent = start - text.lastIndexOf('\n', start) - 1;
    return inserted(text, endOfLine(text, lastEnd), asItems(controls, indent));
  }
  const items = controls.map((control) => `, ${stringify(control, { collectionStyle: 'flow', lineWidth: 0 }).trim()}`);
  return text.slice(0, lastEnd) + items.join('') + text.slice(lastEnd);
}
