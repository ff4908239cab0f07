import {
  inFolder,
  type Invocation,
  lazy,
  linesOf,
  locate,
  type Program,
  type Programs,
  SILENT,
  UNKNOWN_TEXT,
} from '../context.ts';
import type { Lazy } from '../files.ts';
import { filesUnder, joined } from '../listing.ts';
import { readOptions } from '../options.ts';
import { ANY, isKnown, isOpen } from '../unknown.ts';
import { contentOf, editFile, writeFile } from '../writing.ts';
import { inputText } from './filters.ts';

/** The result of a sed script that swaps one plain text for another. Any other script gives unknown text. */
function substituted(script: string, before: Lazy): Lazy {
  const [command, from, to, flags, ...more] = script.split(script.charAt(1));
  const isPlain = command === 's' && from && to !== undefined && /^g?$/.test(flags ?? '?') && more.length === 0;
  if (!isPlain || /[\\.*[\]^$+?(){}|]/.test(from) || /[\\&]/.test(to) || !isKnown(script)) return UNKNOWN_TEXT;
  const swap = (line: string) => (flags ? line.split(from).join(to) : line.replace(from, () => to));
  return lazy(() => before().split('\n').map(swap).join('\n'));
}

const sed: Program = (call) => {
  const { operands, has, values } = readOptions(call.args, { valued: 'e expression f file l', attached: 'iI' });
  const isInPlace = has('i I in-place');
  // BSD sed takes the backup's suffix as a word of its own.
  if (isInPlace && operands[0] === '') operands.shift();
  const script = (has('e expression f file') ? values('e expression') : operands.splice(0, 1)).join('\n');
  for (const [, file = ''] of script.matchAll(/(?:^|[;/\d$\n{])g?w +([^\n]+)/g)) writeFile(call, file);
  const edit = (before: Lazy) => (has('n quiet f file') ? UNKNOWN_TEXT : substituted(script, before));
  if (!isInPlace) return { prints: edit(inputText(call, operands)) };
  for (const file of operands) editFile(call, file, edit);
  return SILENT;
};

/** The files that a unified diff changes, with `strip` leading folders taken off. */
export function patchedFiles(diff: string, strip: number | undefined): string[] {
  if (isOpen(diff)) return [ANY];
  const names = linesOf(diff).flatMap((line) => {
    const [, header, renamed] = /^(?:(?:---|\+\+\+) "?([^\t"]+)|(?:rename (?:from|to)|copy to) (.+))/.exec(line) ?? [];
    if (header === undefined || header === '/dev/null') return renamed ?? [];
    return header
      .trimEnd()
      .split('/')
      .slice(strip ?? -1)
      .join('/');
  });
  return [...new Set(names)];
}

const patch: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: 'p strip i input d directory o output r F B z' });
  if (has('dry-run check')) return undefined;
  const inner = inFolder(call, value('d directory'));
  const named = value('o output') ?? operands[0];
  const strip = has('p strip') ? Number(value('p strip')) : undefined;
  const diff = contentOf(inner, value('i input') ?? operands[1] ?? '-');
  for (const file of named === undefined ? patchedFiles(diff(), strip) : [named]) writeFile(inner, file);
  return undefined;
};

/** The patch format that several agents pipe to a command of this name. */
const applyPatch: Program = (call) => {
  const text = call.args[0] ?? contentOf(call, '-')();
  for (const [, file = ''] of text.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm))
    writeFile(call, file.trim());
  return undefined;
};

/** Formatters rewrite what they are given by name. A whole folder is left to the check at Stop. */
function editNamed(call: Invocation, words: readonly string[]): undefined {
  for (const word of words) if (!isOpen(word)) editFile(call, word);
  return undefined;
}

const inPlaceWith =
  (flags: string): Program =>
  (call) => {
    const { operands, has } = readOptions(call.args, { valued: 'c config ignore-path' });
    return has(flags) ? editNamed(call, operands) : undefined;
  };

const formatter: Program = (call) => {
  const { operands, has } = readOptions(call.args, { valued: 'config' });
  const onlyChecks = has('check diff check-only') || (operands[0] === 'check' && !has('fix')) || operands[0] === 'lint';
  return onlyChecks ? undefined : editNamed(call, operands);
};

const rename: Program = (call) => {
  const { operands, has } = readOptions(call.args);
  if (has('n no-act nono')) return undefined;
  for (const word of operands.slice(1)) {
    for (const name of filesUnder(call.shell.files, locate(call, word))) editFile(call, joined(word, name));
  }
  return undefined;
};

export const EDITORS: Programs = {
  'sed gsed': sed,
  patch,
  'apply_patch applypatch': applyPatch,
  'ed ex vi vim nvim nano emacs': (call) => {
    const { operands, has } = readOptions(call.args, { valued: 'c cmd S u p' });
    if (!has('R')) for (const file of operands) if (!file.startsWith('+')) writeFile(call, file);
    return undefined;
  },
  sd: (call) => editNamed(call, readOptions(call.args, { valued: 'f n' }).operands.slice(2)),
  rename,
  'prettier gofmt goimports shfmt biome': inPlaceWith('w write'),
  'eslint oxlint stylelint': inPlaceWith('fix'),
  'yq clang-format autopep8 yapf': inPlaceWith('i inplace in-place'),
  'black isort rustfmt ruff oxfmt sqlfluff': formatter,
};
