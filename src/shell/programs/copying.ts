import path from 'node:path';
import { type Invocation, locate, type Program, type Programs, SILENT } from '../context.ts';
import { filesUnder, joined } from '../listing.ts';
import { type Options, readOptions } from '../options.ts';
import { ANY, isOpen } from '../unknown.ts';
import { contentOf, removeFile, writeFile } from '../writing.ts';

interface Transfer {
  from: string;
  to: string;
}

const SYNTAX = { valued: 't target-directory S suffix', abridged: 'target-directory recursive' };

/** Where each source lands: inside the last operand if that is a folder, else at it. */
function transfersOf(call: Invocation, { operands, has, value }: Options): Transfer[] {
  const folder = value('t target-directory');
  const sources = folder === undefined ? operands.slice(0, -1) : operands;
  const target = folder ?? operands.at(-1) ?? '';
  // One unknown word may be both the sources and the target.
  if (sources.length === 0 && isOpen(target) && folder === undefined) return [{ from: ANY, to: ANY }];
  const kind = call.shell.files.kind(locate(call, target, !has('no-dereference') && !(call.name === 'ln' && has('n'))));
  const isInto =
    folder !== undefined ||
    sources.length > 1 ||
    kind === 'folder' ||
    (target.endsWith('/') && !isFolder(call, sources[0]));
  return sources.map((from) => {
    const name = has('parents') ? from : path.posix.basename(from);
    return { from, to: isInto && !has('T no-target-directory') ? joined(target, name) : target };
  });
}

const isFolder = (call: Invocation, word = ''): boolean => call.shell.files.kind(locate(call, word)) === 'folder';

function copyTree(call: Invocation, { from, to }: Transfer, { keepsExisting = false, followLast = true } = {}): void {
  const { files } = call.shell;
  // A source that is not there yet may be what an earlier program makes.
  for (const name of isFolder(call, from) ? filesUnder(files, locate(call, from)) : ['']) {
    const target = joined(to, name);
    if (keepsExisting && files.kind(locate(call, target))) continue;
    writeFile(call, target, contentOf(call, joined(from, name)), { followLast });
  }
}

export function move(call: Invocation, options: Options): void {
  const keepsExisting = options.has('n no-clobber');
  for (const transfer of transfersOf(call, options)) {
    removeFile(call, transfer.from.replace(/(?<=.)\/$/, ''), { recursive: true });
    copyTree(call, transfer, { keepsExisting, followLast: false });
  }
}

const copy: Program = (call) => {
  const options = readOptions(call.args, {
    ...SYNTAX,
    valued: call.name === 'cp' ? SYNTAX.valued : `${SYNTAX.valued} m mode o owner g group P i`,
  });
  if (call.name === 'install' && options.has('d directory')) return SILENT;
  for (const transfer of transfersOf(call, options)) {
    if (isFolder(call, transfer.from) && !options.has('r R a recursive archive')) continue;
    copyTree(call, transfer, { keepsExisting: options.has('n no-clobber') });
  }
  return SILENT;
};

const link: Program = (call) => {
  const options = readOptions(call.args, SYNTAX);
  const { files } = call.shell;
  if (options.operands.length === 1 && !options.has('t target-directory')) options.operands.push('.');
  for (const { from, to } of transfersOf(call, options)) {
    const file = locate(call, to, false);
    // A write to a hard link changes the other name too, as a write through a soft one does.
    const target = options.has('s symbolic') && !options.has('r relative') ? from : locate(call, from);
    if (!files.kind(file) || options.has('f force b')) writeFile(call, to, undefined, { followLast: false });
    files.set(file, { kind: 'link', target });
  }
  return SILENT;
};

const rsync: Program = (call) => {
  const { operands, has, given, values } = readOptions(call.args, {
    valued: 'e rsh f filter exclude include exclude-from files-from',
  });
  const target = operands.pop();
  if (target === undefined || has('n dry-run list-only')) return undefined;
  const isRemote = (word: string) => /^[^/]{2,}:/.test(word);
  for (const from of operands) {
    if (has('remove-source-files')) removeFile(call, from, { recursive: true });
    if (isRemote(target)) continue;
    const isInto = isFolder(call, from) || isFolder(call, target) || target.endsWith('/');
    const to = isInto && !from.endsWith('/') ? joined(target, path.posix.basename(from)) : target;
    if (isRemote(from)) writeFile(call, from.endsWith('/') ? joined(to, ANY) : to);
    else copyTree(call, { from, to });
    if (!given.some(({ name }) => name.startsWith('del')) || !isFolder(call, to)) continue;
    const spared = values('exclude').map((name) => name.replace(/^\/|\/$/g, ''));
    const extra = call.shell.files.list(locate(call, to)).filter((name) => !spared.includes(name));
    for (const name of extra) removeFile(call, joined(to, name), { recursive: true });
  }
  return undefined;
};

export const COPIERS: Programs = {
  'cp install scp': copy,
  mv: (call) => {
    move(call, readOptions(call.args, SYNTAX));
    return SILENT;
  },
  'ln link': link,
  rsync,
};
