// jsonc-parser's own edits reformat the lines around a change. These touch nothing else, and undo each other.
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { RuleholdError } from './errors.ts';
import { lineAt, lineEndOf } from './text.ts';

export type JsonKeys = readonly (string | number)[];

const treeOf = (text: string): Node | undefined => parseTree(text, [], { allowTrailingComma: true });

const endOf = ({ offset, length }: Node): number => offset + length;

/** The last of several properties with one name, as that is the one that counts. */
function childOf(node: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === 'number') return node && findNodeAtLocation(node, [key]);
  if (node?.type !== 'object') return undefined;
  return node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

const nodeAt = (text: string, keys: JsonKeys): Node | undefined => keys.reduce(childOf, treeOf(text));

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return line.slice(0, line.length - line.trimStart().length);
}

/** The offset of the comma in a stretch that holds only space, comments and at most one comma. */
function commaIn(text: string, from: number, to: number): number | undefined {
  const comma = [...text.slice(from, to).matchAll(/\/\/.*|\/\*[^]*?\*\/|,/g)].find(([found]) => found === ',');
  return comma && from + comma.index;
}

function appended(text: string, container: Node, value: unknown, name?: string): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  const outer = indentAt(text, container.offset);
  const isSpread = text.slice(container.offset, last?.offset).includes('\n');
  const newLine = lineEndOf(text) + (last && isSpread ? indentAt(text, last.offset) : outer + unit);
  const json = JSON.stringify(value, undefined, unit).replaceAll('\n', newLine);
  const item = newLine + (name === undefined ? json : `${JSON.stringify(name)}: ${json}`);
  // After any comment that follows the last item, so that it stays with that item.
  const at = text.slice(0, close).trimEnd().length;
  const rest = text.slice(at);
  if (!last)
    return text.slice(0, at) + item + (text.slice(at, close).includes('\n') ? '' : lineEndOf(text) + outer) + rest;
  if (commaIn(text, endOf(last), close) !== undefined) return `${text.slice(0, at)}${item},${rest}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${item}${rest}`;
}

/** Adds `item` to the list at `keys`, and makes the list and the objects above it if they are missing. */
export function appendToList(text: string, keys: readonly string[], item: unknown): string {
  let node = treeOf(text);
  for (const [depth, key] of keys.entries()) {
    if (node?.type !== 'object') throw wrongType(text, node, keys[depth - 1], 'an object');
    const child = childOf(node, key);
    if (!child) {
      const value = keys.slice(depth + 1).reduceRight<unknown>((inner, name) => ({ [name]: inner }), [item]);
      return appended(text, node, value, key);
    }
    node = child;
  }
  if (node?.type !== 'array') throw wrongType(text, node, keys.at(-1), 'a list');
  return appended(text, node, item);
}

function wrongType(text: string, node: Node | undefined, key: string | undefined, wanted: string): RuleholdError {
  const what = key === undefined ? 'Its content' : `"${key}"`;
  return new RuleholdError(`${what} must be ${wanted}.`, {
    line: lineAt(text, node?.offset ?? 0),
    remedy: 'Mend that first.',
  });
}

/** Removes the value at `keys`, and each list or object above it that this leaves empty. */
export function removeValue(text: string, keys: JsonKeys): string {
  const value = nodeAt(text, keys);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node?.parent || !siblings) return text;
  if (siblings.length === 1 && keys.length > 1) return removeValue(text, keys.slice(0, -1));

  const index = siblings.indexOf(node);
  const previous = siblings[index - 1];
  const start = text.slice(0, node.offset).trimEnd().length;
  const following = commaIn(text, endOf(node), siblings[index + 1]?.offset ?? endOf(node.parent) - 1);
  const leading = previous && commaIn(text, endOf(previous), node.offset);
  const before = (comma: number | undefined) =>
    comma === undefined ? text.slice(0, start) : text.slice(0, comma) + text.slice(comma + 1, start);
  const [head, tail] =
    following === undefined
      ? [before(leading), text.slice(endOf(node))]
      : [before(undefined), text.slice(endOf(node), following) + text.slice(following + 1)];
  // A line comment before the value must keep the line end that closes it.
  const isOpenComment =
    /(^|[\s,[{])\/\/[^\n"]*$/.test(head.slice(head.lastIndexOf('\n') + 1)) && !/^[ \t]*\r?\n/.test(tail);
  return head + (isOpenComment ? lineEndOf(text) : '') + tail;
}
