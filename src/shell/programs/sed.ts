import path from 'node:path';
import { type Invocation, lazy, locate, type Program, type Programs, SILENT, UNKNOWN_TEXT } from '../context.ts';
import type { Lazy } from '../files.ts';
import { readOptions } from '../options.ts';
import { type RegexDialect, regexOf, searching } from '../regex.ts';
import { ANY, isKnown } from '../unknown.ts';
import { contentOf, editFile, inputText, writeFile } from '../writing.ts';

type LineEdit = (line: string) => string;

const filled = (replacement: string, groups: readonly unknown[]): string =>
  replacement.replace(/\\(.)|&/g, (_, escaped = '0') => {
    const text = /\d/.test(escaped)
      ? groups[Number(escaped)]
      : (new Map([
          ['n', '\n'],
          ['t', '\t'],
        ]).get(escaped) ?? escaped);
    return typeof text === 'string' ? text : '';
  });

/** The steps of a script that is made only of substitutions on every line. */
function substitutionsIn(script: string, dialect: RegexDialect): LineEdit[] | undefined {
  const command = /\s*s([^\w\s\\])((?:\\.|(?!\1)[^\\\n])*)\1((?:\\[^LUEul]|(?!\1)[^\\\n])*)\1([gI]*)\s*(?:[;\n]|$)/gy;
  const edits: LineEdit[] = [];
  let read = 0;
  for (const [whole, , pattern = '', replacement = '', flags = ''] of script.matchAll(command)) {
    const regex = regexOf(pattern, dialect, flags.toLowerCase());
    if (!regex || !isKnown(replacement)) return undefined;
    edits.push((line) => line.replace(regex, (...groups: unknown[]) => filled(replacement, groups)));
    read += whole.length;
  }
  return read > 0 && read === script.length ? edits : undefined;
}

function applied(edits: readonly LineEdit[], text: string): string {
  const edited = (line: string) => (isKnown(line) ? edits.reduce((next, edit) => edit(next), line) : ANY);
  return searching(() => text.replace(/[^\n]+|(?<=^|\n)(?=\n)/g, edited));
}

/** A sweep over many files leaves most of them as they are. A file that the line names counts whatever it holds. */
function isSpared(call: Invocation, file: string, edit: (before: Lazy) => Lazy): boolean {
  const { files, line, spend } = call.shell;
  spend();
  if (line.includes(path.posix.basename(file)) || files.isChanged(locate(call, file))) return false;
  const text = contentOf(call, file)();
  return isKnown(text) && edit(() => text)() === text;
}

const sed: Program = (call) => {
  const { operands, has, value, values } = readOptions(call.args, {
    valued: 'e expression f file l',
    attached: 'iI',
    abridged: 'in-place',
  });
  const isInPlace = has('i I in-place');
  // BSD sed takes the backup's suffix as a word of its own.
  if (isInPlace && operands[0] === '') operands.shift();
  const script = (has('e expression f file') ? values('e expression') : operands.splice(0, 1)).join('\n');
  for (const [, file = ''] of script.matchAll(/(?:^|[;/\d$\n{])g?w +([^\n]+)/g)) writeFile(call, file);
  const edits = has('n quiet silent f file z null-data')
    ? undefined
    : substitutionsIn(script, has('E r regexp-extended') ? 'extended' : 'basic');
  const edit = (before: Lazy) => (edits ? lazy(() => applied(edits, before())) : UNKNOWN_TEXT);
  if (!isInPlace) return { prints: edit(inputText(call, operands)) };
  const leavesBackup = Boolean(value('i I in-place'));
  for (const file of operands) if (!edits || leavesBackup || !isSpared(call, file, edit)) editFile(call, file, edit);
  return SILENT;
};

export const SED: Programs = { 'sed gsed': sed };
