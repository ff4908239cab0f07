import { asLines, type Invocation, lazy, linesOf, locate, type Program, type Programs, textOf } from '../context.ts';
import type { Lazy } from '../files.ts';
import { joined, visitTree } from '../listing.ts';
import { type Options, readOptions } from '../options.ts';
import { ANY, isKnown, isOpen } from '../unknown.ts';
import { wildcard } from '../wildcard.ts';
import { contentOf, writeFile } from '../writing.ts';

/** The text of these files one after another, or of the standard input without any. */
export const inputText = (call: Invocation, files: readonly string[]): Lazy =>
  textOf((files.length > 0 ? files : ['-']).map((file) => contentOf(call, file)));

const overLines = (text: Lazy, change: (lines: string[]) => string[]) => ({
  prints: lazy(() => asLines(change(linesOf(text())))),
});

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

/** A test of one line, where the pattern is plain text with at most anchors, dots and `.*`. */
function lineTest(patterns: string[], { has }: Options): ((line: string) => boolean) | undefined {
  const isFixed = has('F fixed-strings');
  if (has('w x f') || patterns.some((text) => !isKnown(text) || (!isFixed && /[[\]|(){}+?]|\\[^.]|[^.]\*/.test(text))))
    return undefined;
  const fold = (text: string) => (has('i ignore-case') ? text.toLowerCase() : text);
  const tests = patterns.map(fold).map((text) => {
    if (isFixed) return (line: string) => line.includes(text);
    const body = text.replace(/^\^|\$$/g, '').replace(/\\\.|\.\*?/g, (dot) => ({ '.': '?', '.*': '*' })[dot] ?? '.');
    return wildcard(`${text.startsWith('^') ? '' : '*'}${body}${text.endsWith('$') ? '' : '*'}`);
  });
  return (line) => tests.some((test) => test(fold(line))) !== has('v invert-match');
}

function matchingFiles(
  call: Invocation,
  roots: string[],
  options: Options,
  test?: (line: string) => boolean,
): string[] {
  const globs = options.values('g glob');
  const included = [...options.values('include'), ...globs.filter((glob) => /^[^!/{]+$/.test(glob))].map(wildcard);
  const excluded = options.values('exclude exclude-dir').map(wildcard);
  const found: string[] = [];
  for (const root of roots) {
    visitTree(call.shell.files, locate(call, root), ({ relative, kind }) => {
      const file = joined(root, relative);
      const name = file.slice(file.lastIndexOf('/') + 1);
      if (
        excluded.some((matches) => matches(name)) ||
        (call.name === 'rg' && relative && /^\.|^node_modules$/.test(name))
      )
        return false;
      if (kind === 'folder' || (included.length > 0 && !isOpen(name) && !included.some((matches) => matches(name))))
        return true;
      call.shell.spend();
      const text = contentOf(call, file)();
      if (!test || isOpen(text) || linesOf(text).some(test) !== options.has('L files-without-match')) found.push(file);
      return true;
    });
  }
  return found;
}

const GREP_VALUED = 'e regexp f file m max-count A B C include exclude exclude-dir g glob t type';

/** Where the pattern is beyond `lineTest`, every line or file is taken to match. */
const grep: Program = (call) => {
  const options = readOptions(call.args, { valued: GREP_VALUED });
  const { operands, has, values } = options;
  const patterns = has('e regexp f file files') ? values('e regexp') : operands.splice(0, 1);
  const test = has('files') ? undefined : lineTest(patterns, options);
  if (has('q quiet')) return { prints: () => '' };
  if (has('l L files files-with-matches files-without-match')) {
    const end = has('Z null 0') ? '\0' : '\n';
    const roots = operands.length > 0 ? operands : ['.'];
    return {
      prints: lazy(() =>
        matchingFiles(call, roots, options, test)
          .map((file) => file + end)
          .join(''),
      ),
    };
  }
  if (has('o c n r R H z A B C') || operands.length > 1) return undefined;
  return overLines(inputText(call, operands), (lines) => lines.filter((line) => !test || isOpen(line) || test(line)));
};

const tr: Program = (call) => {
  const [from = '', to = ''] = call.args.map((arg) => arg.replace('\\n', '\n').replace('\\0', '\0'));
  const text = inputText(call, []);
  if (from === '-d' && to.length === 1) return { prints: lazy(() => text().replaceAll(to, '')) };
  return from.length === 1 && to.length === 1 ? { prints: lazy(() => text().split(from).join(to)) } : undefined;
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
  'grep egrep fgrep rg': grep,
  tr,
  base64,
};
