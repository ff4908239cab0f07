// What git's commands do to the working tree. Those that discard changes write only where there are changes, so git
// is asked. Moving between commits (switch, pull, merge, rebase) is not counted as a write.
import { gitRootOf } from '../../system/repository.ts';
import { inFolder, type Invocation, lazy, locate, type Program, type Programs } from '../context.ts';
import { expandGlob } from '../listing.ts';
import { readOptions } from '../options.ts';
import { ANY, FRESH, isKnown, isOpen } from '../unknown.ts';
import { hasWildcard } from '../wildcard.ts';
import { contentOf, editFile, removeFile, writeFile } from '../writing.ts';
import { move } from './copying.ts';
import { patchedFiles } from './editors.ts';

export const topOf = (call: Invocation): string | undefined =>
  isOpen(call.state.cwd) ? ANY : gitRootOf(call.shell.machine.fs, locate(call, '.'));

const ask = (call: Invocation, args: readonly string[]): string | undefined =>
  isKnown(call.state.cwd + args.join('')) ? call.shell.ask('git', locate(call, '.'), args) : undefined;

const namesFrom = (call: Invocation, args: readonly string[]): string[] =>
  (ask(call, args) ?? '').split('\0').filter((name) => name !== '');

/** Has the line run one of these subcommands before the present one? */
const ranBefore = ({ shell }: Invocation, subcommands: RegExp): boolean =>
  shell.effects.runs.slice(0, -1).some(({ program, args: [name = ''] }) => program === 'git' && subcommands.test(name));

/** Records the files under `paths` that differ from `revision`, or from the index without one. */
function restore(call: Invocation, revision: string | undefined, paths: readonly string[]): void {
  if (!isKnown(revision ?? '')) {
    for (const file of paths) removeFile(call, file, { recursive: true });
    return;
  }
  // An unknown path could be any of those that differ.
  const pathspecs = paths.every(isKnown) ? paths : [];
  const changed = namesFrom(call, [
    'diff',
    '--name-only',
    '--no-renames',
    '-z',
    '--end-of-options',
    ...(revision ? [revision] : []),
    '--',
    ...pathspecs,
  ]);
  const top = inFolder(call, topOf(call));
  // After another git command, the index or the revision may no longer be what git would now show.
  const isCurrent = !ranBefore(call, /^(?!(?:status|diff|log|show)$)/);
  for (const file of changed) {
    const text = () => (isCurrent ? ask(top, ['cat-file', 'blob', `${revision ?? ':0'}:${file}`]) : undefined) ?? ANY;
    writeFile(top, file, lazy(text), { isRestored: true });
  }
}

function removeUntracked(call: Invocation, flags: readonly string[], paths: readonly string[]): void {
  for (const file of namesFrom(call, [
    'ls-files',
    '-z',
    '--others',
    '--directory',
    ...flags,
    '--',
    ...paths.filter(isKnown),
  ])) {
    removeFile(call, file, { recursive: true });
  }
}

const checkout: Program = (call) => {
  const { operands, beforeDashes, has } = readOptions(call.args, { valued: 'b B orphan c C' });
  const [first = '', ...rest] = operands;
  const startsWithPath =
    beforeDashes === 0 ||
    (beforeDashes === undefined && (hasWildcard(first) || call.shell.files.kind(locate(call, first))));
  if (call.name === 'switch' && has('orphan')) {
    for (const file of namesFrom(call, ['ls-files', '-z', ':/'])) removeFile(call, file);
  } else if (first !== '' && startsWithPath && call.name === 'checkout') restore(call, undefined, operands);
  else if (rest.length > 0) restore(call, first, rest);
  else if (has('f force discard-changes')) restore(call, 'HEAD', []);
  return undefined;
};

const stash: Program = (call) => {
  const { operands, beforeDashes, has } = readOptions(call.args, { valued: 'm message' });
  const [action = 'push', ...rest] = beforeDashes === 0 ? ['push', ...operands] : operands;
  if (action !== 'push' && action !== 'save') return undefined;
  const paths = action === 'push' ? rest : [];
  restore(call, 'HEAD', paths);
  if (has('u include-untracked a all')) removeUntracked(call, has('a all') ? [] : ['--exclude-standard'], paths);
  return undefined;
};

const remove: Program = (call) => {
  const { operands, has } = readOptions(call.args);
  if (has('n dry-run cached')) return undefined;
  for (const word of operands) {
    // Git matches a quoted pattern itself, and its `*` crosses folders.
    const files = hasWildcard(word)
      ? [...expandGlob(call.shell.files, call.state.cwd, word), ...namesFrom(call, ['ls-files', '-z', '--', word])]
      : [word];
    for (const file of files) removeFile(call, file, { recursive: has('r') });
  }
  return undefined;
};

const apply: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: 'p directory exclude include' });
  if (has('check stat numstat summary cached abort continue skip') && !has('apply')) return undefined;
  const diffs = (operands.length > 0 ? operands : ['-']).map((file) => contentOf(call, file)());
  const inner = inFolder(inFolder(call, topOf(call)), value('directory'));
  for (const file of diffs.flatMap((text) => patchedFiles(text, Number(value('p') ?? 1))))
    (isOpen(file) ? editFile : writeFile)(inner, file);
  return undefined;
};

/** Options that only choose which names are printed, and so are safe to pass to the real git. */
const LISTING_OPTION =
  /^(?:--(?:name-only|cached|staged|others|modified|deleted|exclude-standard|relative|diff-filter=\w+|show-current|abbrev-ref|porcelain|short|)|-[zmocdlsiwFE]+)$/;

/** Prints what the real git would, unless the line may have changed that by then. */
const asked: Program = (call) => {
  const { name, args } = call;
  const isStale = ranBefore(call, /^(?:checkout|switch)$/);
  if (isStale || args.some((arg) => arg.startsWith('-') && !LISTING_OPTION.test(arg))) return undefined;
  return { prints: lazy(() => ask(call, [name, ...args]) ?? (name === 'grep' ? '' : ANY)) };
};

/** Of a patch, only the headers: enough to tell what applying it would change. */
const diff: Program = (call) => {
  if (call.args.includes('--name-only')) return asked(call);
  if (ranBefore(call, /^(?:checkout|switch)$/) || call.args.some((arg) => /^-(?!-(?:cached|staged|)$)/.test(arg)))
    return undefined;
  const headers = () =>
    ask(call, ['diff', '--name-only', '--no-renames', '-z', ...call.args])?.replace(
      /([^\0]+)\0/g,
      `+++ b/$1\n${FRESH}\n`,
    );
  return { prints: lazy(() => headers() ?? ANY) };
};

const revParse: Program = (call) => {
  if (call.args.includes('--abbrev-ref')) return asked(call);
  const top = topOf(call);
  if (call.args.includes('--show-toplevel'))
    return top === undefined ? undefined : { prints: () => `${top}\n`, succeeded: true };
  if (call.args.some((arg) => /^--(?:absolute-)?git-(?:common-)?dir$/.test(arg)))
    return { prints: () => `${top ?? ANY}/.git\n` };
  return call.args.some((arg) => /^--(?:show|git|sym)/.test(arg)) ? undefined : { prints: () => `${FRESH}\n` };
};

/** By subcommand. */
export const GIT_FILE_COMMANDS: Programs = {
  rm: remove,
  mv: (call) => {
    const options = readOptions(call.args);
    if (!options.has('n dry-run')) move(call, options);
    return undefined;
  },
  checkout,
  switch: checkout,
  restore: (call) => {
    const { operands, has, value } = readOptions(call.args, { valued: 's source' });
    const source = value('s source') ?? (has('S staged') ? 'HEAD' : undefined);
    if (has('W worktree') || !has('S staged')) restore(call, source, operands);
    return undefined;
  },
  reset: (call) => {
    const { operands, has } = readOptions(call.args);
    const [revision = 'HEAD'] = operands.filter(isKnown);
    if (has('hard')) restore(call, revision, []);
    return undefined;
  },
  clean: (call) => {
    const { operands, has } = readOptions(call.args, { valued: 'e exclude' });
    const flags = [...(has('x') ? [] : ['--exclude-standard']), ...(has('X') ? ['--ignored'] : [])];
    if (!has('n dry-run')) removeUntracked(call, flags, operands);
    return undefined;
  },
  stash,
  apply,
  am: apply,
  'ls-files': asked,
  status: (call) => (call.args.length > 0 ? asked(call) : undefined),
  diff,
  grep: (call) => (readOptions(call.args).has('l name-only') ? asked(call) : undefined),
  branch: (call) => (call.args.join() === '--show-current' ? asked(call) : undefined),
  remote: (call) => (call.args.length === 0 ? asked(call) : undefined),
  'rev-parse': revParse,
  'merge-base': () => ({ prints: () => `${FRESH}\n` }),
};
