import path from 'node:path';
import { all, any, not, type Truth } from '../conditions.ts';
import { inFolder, type Invocation, lazy, locate, type Program, type Programs } from '../context.ts';
import { joined, type Listed, visitTree } from '../listing.ts';
import { regexOf, searching } from '../regex.ts';
import { withStatus } from '../state.ts';
import { ANY, isOpen } from '../unknown.ts';
import { wildcard } from '../wildcard.ts';
import { removeFile, writeFile } from '../writing.ts';
import { runWrapped } from './wrappers.ts';

interface Found extends Listed {
  /** As `find` prints it. */
  file: string;
  pruned?: boolean;
}

type Test = (found: Found) => Truth;

/** The parse of an expression, and what its actions gather. */
interface Search {
  call: Invocation;
  words: string[];
  maxDepth: number;
  minDepth: number;
  prints: boolean;
  printed: string[];
  actions: { files: string[]; act: (files: string[]) => void }[];
}

const TAKES_VALUE =
  /^-(?:[acm](?:time|min|newer)|newer.*|size|perm|user|group|[ug]id|links|inum|samefile|regextype|i?lname|xtype|fstype)$/;

function action(search: Search, act: (files: string[]) => void, result: Truth): Test {
  const files: string[] = [];
  search.actions.push({ files, act });
  search.prints = false;
  return (found) => {
    files.push(found.file);
    return result;
  };
}

function execution(search: Search, word: string): Test {
  const { call, words } = search;
  const end = words.findIndex((next, index) => next === ';' || (next === '+' && words[index - 1] === '{}'));
  const command = words.splice(0, end < 0 ? words.length : end);
  const isBatch = words.shift() === '+';
  const runFor = (file: string) => {
    const [inner, name] = word.endsWith('dir')
      ? [inFolder(call, path.posix.dirname(file)), `./${path.posix.basename(file)}`]
      : [call, file];
    runWrapped(
      inner,
      command.map((arg) => arg.split('{}').join(name)),
    );
  };
  const act = (files: string[]) => {
    if (!isBatch || word.endsWith('dir')) files.forEach(runFor);
    else if (files.length > 0) runWrapped(call, [...command.slice(0, -1), ...files]);
  };
  return action(search, act, undefined);
}

function nameTest(word: string, pattern: string): Test {
  const fold = (text: string) => (word.startsWith('-i') ? text.toLowerCase() : text);
  const matches = wildcard(fold(pattern));
  const byName = /^-i?name$/.test(word);
  const ending = byName ? (/[^*?\]]*$/.exec(pattern.slice(-64))?.[0] ?? '') : '';
  return (found) => {
    if (isOpen(pattern)) return undefined;
    if (!isOpen(found.file)) return matches(fold(byName ? path.posix.basename(found.file) : found.file));
    // An entry that stands for many files is narrowed to those that the pattern could find.
    if (isOpen(found.file.slice(-1))) found.file += ending;
    return undefined;
  };
}

function regexTest({ args, shell }: Invocation, word: string, pattern: string): Test {
  // In the usual dialect, `+` and `?` repeat as they stand, while groups need a backslash.
  const regex = args.some((arg) => /^(?:-E|posix-(?:extended|egrep)|egrep)$/.test(arg))
    ? regexOf(`^(${pattern})$`, 'extended', word === '-iregex' ? 'i' : '')
    : regexOf(`^\\(${pattern.replace(/(?<!\\)[+?]/g, '\\$&')}\\)$`, 'basic', word === '-iregex' ? 'i' : '');
  return ({ file }) => {
    shell.spend();
    return regex && !isOpen(file) ? searching(() => regex.test(file)) : undefined;
  };
}

const UNITS: Record<string, number> = {
  '-size': 512,
  '-sizec': 1,
  '-sizek': 2 ** 10,
  '-sizeM': 2 ** 20,
  '-sizeG': 2 ** 30,
  '-mmin': 60_000,
  '-mtime': 86_400_000,
};

function amountTest(call: Invocation, word: string, amount: string): Test {
  const [, sign, count, suffix] = /^([+-]?)(\d+)(\w?)$/.exec(amount) ?? [];
  const unit = UNITS[word + suffix];
  const { files, machine } = call.shell;
  return (found) => {
    const file = locate(call, found.file, false);
    const info = files.isChanged(file) ? undefined : machine.fs.stat(file);
    if (!info || unit === undefined) return undefined;
    const units = (word === '-size' ? info.size : Math.max(0, Date.now() - info.modifiedMs)) / unit;
    const order = Math.sign((word === '-mtime' ? Math.floor(units) : Math.ceil(units)) - Number(count));
    return order === (sign ? Number(`${sign}1`) : 0);
  };
}

function primary(search: Search): Test {
  const { call, words } = search;
  const word = words.shift() ?? '';
  if (word === '(') {
    const inner = alternatives(search);
    words.shift();
    return inner;
  }
  if (word === '!' || word === '-not') {
    const inner = primary(search);
    return (found) => not(inner({ ...found }));
  }
  if (/^-i?(?:name|path|wholename)$/.test(word)) return nameTest(word, words.shift() ?? '');
  if (/^-i?regex$/.test(word)) return regexTest(call, word, words.shift() ?? '');
  if (/^-(?:exec|ok)(?:dir)?$/.test(word)) return execution(search, word);
  if (word === '-delete') return action(search, (files) => files.forEach((file) => removeFile(call, file)), true);
  if (word === '-prune') return (found) => (found.pruned = true);
  if (word === '-type') {
    const letters = words.shift() ?? '';
    return ({ kind, file }) =>
      isOpen(file) ? undefined : letters.includes({ file: 'f', folder: 'd', link: 'l' }[kind]);
  }
  if (word === '-size' || word === '-mtime' || word === '-mmin') return amountTest(call, word, words.shift() ?? '');
  if (word === '-empty') {
    const { files } = call.shell;
    return ({ kind, file }) => (kind === 'folder' || isOpen(file) ? undefined : files.text(locate(call, file)) === '');
  }
  if (/^-print[0f]?$/.test(word)) {
    const format = word === '-printf' ? (words.shift() ?? '') : '%p';
    const end = word === '-print0' ? '\0' : '\n';
    const spelt = (file: string) => (/^%p(?:\\n)?$/.test(format) ? file : ANY) + end;
    return action(search, (files) => files.forEach((file) => search.printed.push(spelt(file))), true);
  }
  if (word === '-maxdepth') search.maxDepth = Number(words.shift());
  else if (word === '-mindepth') search.minDepth = Number(words.shift());
  else if (/^-f(?:print|ls)/.test(word)) writeFile(call, words.shift() ?? '');
  else if (TAKES_VALUE.test(word)) words.shift();
  return () => (word.endsWith('depth') ? true : undefined);
}

/** Tries each test until one gives `decisive`. A `-prune` behind a test that may have failed is not relied on. */
const inTurn =
  (tests: Test[], decisive: boolean): Test =>
  (found) => {
    const results: Truth[] = [];
    for (const test of tests) {
      const wasPruned = found.pruned;
      const isSure = !results.includes(undefined);
      results.push(test(found));
      if (!isSure) found.pruned = wasPruned;
      if (results.at(-1) === decisive) break;
    }
    return (decisive ? any : all)(results);
  };

function alternatives(search: Search): Test {
  const { words } = search;
  const groups: Test[][] = [[]];
  while (words.length > 0 && words[0] !== ')') {
    if (/^(?:-o|-or|,)$/.test(words[0] ?? '')) groups.push([]);
    if (/^(?:-o|-or|,|-a|-and)$/.test(words[0] ?? '')) words.shift();
    else groups.at(-1)?.push(primary(search));
  }
  return inTurn(
    groups.map((tests) => inTurn(tests, false)),
    true,
  );
}

const find: Program = (call) => {
  const args = call.args.filter((arg, index) => index > 1 || !/^-[HLPEx]$/.test(arg));
  const start = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = start < 0 ? args : args.slice(0, start);
  const search: Search = {
    call,
    words: args.slice(roots.length),
    maxDepth: Infinity,
    minDepth: 0,
    prints: true,
    printed: [],
    actions: [],
  };
  const test = alternatives(search);
  const prints = lazy(() => {
    for (const root of roots.length > 0 ? roots : ['.']) {
      visitTree(call.shell.files, locate(call, root, root.endsWith('/') || args.length < call.args.length), (entry) => {
        const found: Found = { ...entry, file: joined(root, entry.relative) };
        const isTested = entry.depth >= search.minDepth || isOpen(found.file);
        if (isTested && test(found) !== false && search.prints) search.printed.push(`${found.file}\n`);
        return !found.pruned && !(entry.depth >= search.maxDepth);
      });
    }
    for (const { files, act } of search.actions) act(files);
    return search.printed.join('');
  });
  // The tree is walked only if something comes of it.
  if (args.some((arg) => /^-(?:delete|exec|ok)/.test(arg))) prints();
  call.output.push(prints);
  return [withStatus(call.state, undefined)];
};

export const FINDERS: Programs = { 'find gfind': find };
