import { lazy, overLines, type Program, type Programs } from '../context.ts';
import { readOptions } from '../options.ts';
import { ANY, isKnown, isOpen } from '../unknown.ts';
import { contentOf, inputText, writeFile } from '../writing.ts';

const headOrTail: Program = (call) => {
  const args = call.args.map((arg) => arg.replace(/^-(\d+)$/, '-n$1'));
  const { operands, has, value } = readOptions(args, { valued: 'n lines c bytes' });
  const count = value('n lines') ?? '10';
  if (has('c bytes') || !isKnown(count)) return undefined;
  return overLines(inputText(call, operands), (lines) => {
    if (lines.some(isOpen)) return lines;
    if (call.name === 'head') return lines.slice(0, Number(count));
    return lines.slice(count.startsWith('+') ? Number(count) - 1 : -Number(count));
  });
};

const sort: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: 'o output k key t S T' });
  const text = inputText(call, operands);
  const sorted = has('z')
    ? { prints: text }
    : overLines(text, (lines) => (has('r') ? lines.sort().reverse() : lines.sort()));
  writeFile(call, value('o output') ?? '');
  return sorted;
};

const tr: Program = (call) => {
  const [from = '', to = ''] = call.args.map((arg) => arg.replace('\\n', '\n').replace('\\0', '\0'));
  const text = inputText(call, []);
  if (from === '-d' && to.length === 1) return { prints: lazy(() => text().replaceAll(to, '')) };
  return from.length === 1 && to.length === 1 ? { prints: lazy(() => text().split(from).join(to)) } : undefined;
};

const cut: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: 'b c d f' });
  const [, first, dash, last] = /^(\d+)(-?)(\d*)$/.exec(value('b c f') ?? '') ?? [];
  if (first === undefined) return undefined;
  const separator = has('f') ? (value('d') ?? '\t') : '';
  const end = dash ? Number(last || Infinity) : Number(first);
  const partOf = (line: string) =>
    line.includes(separator)
      ? line
          .split(separator)
          .slice(Number(first) - 1, end)
          .join(separator)
      : line;
  return overLines(inputText(call, operands), (lines) => lines.map((line) => (isKnown(line) ? partOf(line) : ANY)));
};

const base64: Program = (call) => {
  const { operands, has } = readOptions(call.args, { valued: 'w' });
  const text = inputText(call, operands);
  if (!has('d D decode')) return undefined;
  return { prints: lazy(() => (isKnown(text()) ? Buffer.from(text(), 'base64').toString() : ANY)) };
};

export const FILTERS: Programs = {
  cat: (call) => ({ prints: inputText(call, readOptions(call.args).operands) }),
  'head tail': headOrTail,
  sort,
  uniq: (call) => {
    const [from = '-', to = ''] = readOptions(call.args, { valued: 'f s w' }).operands;
    writeFile(call, to);
    return { prints: contentOf(call, from) };
  },
  tr,
  cut,
  base64,
};
