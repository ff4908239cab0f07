import { type Invocation, lazy, linesOf, locate, overLines, type Program, type Programs } from '../context.ts';
import { joined, visitTree } from '../listing.ts';
import { type Options, readOptions } from '../options.ts';
import { type RegexDialect, regexOf, searching } from '../regex.ts';
import { ANY, isOpen } from '../unknown.ts';
import { wildcard } from '../wildcard.ts';
import { contentOf, inputText } from '../writing.ts';

function dialectOf(name: string, { has }: Options): RegexDialect {
  if (name === 'fgrep' || has('F fixed-strings')) return 'fixed';
  return name === 'grep' && !has('E P extended-regexp perl-regexp') ? 'basic' : 'extended';
}

/** Undefined where a pattern is unknown, or cannot be read. */
function lineTest(name: string, patterns: string[], options: Options): ((line: string) => boolean) | undefined {
  const { has } = options;
  const flags = has('i ignore-case S smart-case') ? 'i' : '';
  const sources = patterns.flatMap((pattern) => regexOf(pattern, dialectOf(name, options))?.source ?? []);
  if (has('f file U multiline') || sources.length < patterns.length) return undefined;
  const bounded = (source: string) => {
    if (has('x line-regexp')) return `^(?:${source})$`;
    return has('w word-regexp') ? `(?<!\\w)(?:${source})(?!\\w)` : source;
  };
  const regexes = sources.map((source) => new RegExp(bounded(source), flags));
  return (line) => regexes.some((regex) => regex.test(line)) !== has('v invert-match');
}

/** A name that may or may not be printed. It stays unresolved, and so cannot trip the gate's own protection. */
const perhaps = (name: string): string => (isOpen(name) ? name : name + ANY);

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
      if (!test || isOpen(text)) found.push(perhaps(file));
      else if (options.has('files') || linesOf(text).some(test) !== options.has('L files-without-match'))
        found.push(file);
      return true;
    });
  }
  return found;
}

const GREP_VALUED = 'e regexp f file m max-count A B C include exclude exclude-dir g glob t type';

const grep: Program = (call) => {
  const options = readOptions(call.args, { valued: GREP_VALUED });
  const { operands, has, values } = options;
  const patterns = has('e regexp f file files') ? values('e regexp') : operands.splice(0, 1);
  const test = has('files') ? () => true : lineTest(call.name, patterns, options);
  if (has('q quiet')) return { prints: () => '' };
  if (has('l L files files-with-matches files-without-match')) {
    const end = has('Z null 0') ? '\0' : '\n';
    const roots = operands.length > 0 ? operands : ['.'];
    return {
      prints: lazy(() =>
        searching(() => matchingFiles(call, roots, options, test))
          .map((file) => file + end)
          .join(''),
      ),
    };
  }
  if (has('o c n r R H z A B C') || operands.length > 1) return undefined;
  return overLines(inputText(call, operands), (lines) =>
    test ? searching(() => lines.filter((line) => isOpen(line) || test(line))) : lines.map(perhaps),
  );
};

export const GREP: Programs = { 'grep egrep fgrep rg': grep };
