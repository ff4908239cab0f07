import { inFolder, type Invocation, linesOf, locate, type Program, type Programs } from '../context.ts';
import { filesUnder, joined } from '../listing.ts';
import { readOptions } from '../options.ts';
import { ANY, isOpen } from '../unknown.ts';
import { contentOf, editFile, writeFile } from '../writing.ts';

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
