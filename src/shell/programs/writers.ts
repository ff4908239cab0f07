import path from 'node:path';
import { type At, inFolder, locate, type Program, type Programs, restOf, SILENT } from '../context.ts';
import { type Options, readOptions } from '../options.ts';
import { FRESH } from '../unknown.ts';
import { appendFile, contentOf, editFile, makeFolder, removeFile, removeFolder, writeFile } from '../writing.ts';

const remove: Program = (call) => {
  const { operands, has } = readOptions(call.args, { abridged: 'recursive' });
  const recursive = has('r R recursive') || !['rm', 'unlink'].includes(call.name);
  if (!has('help version')) for (const file of operands) removeFile(call, file, { recursive });
  return SILENT;
};

const tee: Program = (call) => {
  const { operands, has } = readOptions(call.args);
  const prints = restOf(call.input);
  for (const file of operands) (has('a append') ? appendFile : writeFile)(call, file, prints);
  return { prints };
};

/** Only a new file counts: a new time changes no content. */
const touch: Program = (call) => {
  const { operands, has } = readOptions(call.args, { valued: 'd date t r reference' });
  const created = has('c no-create') ? [] : operands.filter((file) => !call.shell.files.kind(locate(call, file)));
  for (const file of created) writeFile(call, file, () => '');
  return SILENT;
};

const dd: Program = (call) => {
  const operand = (name: string) => call.args.findLast((arg) => arg.startsWith(name))?.slice(name.length);
  const target = operand('of=');
  if (target === undefined) return { prints: contentOf(call, operand('if=') ?? '-') };
  writeFile(call, target);
  return SILENT;
};

const download: Program = (call) => {
  const isCurl = call.name === 'curl';
  const valued = isCurl
    ? 'o output output-dir D dump-header c cookie-jar H d X u A e F T w m b'
    : 'O output-document P directory-prefix o a';
  const { operands, has, value, values } = readOptions(call.args, { valued });
  const named = values(isCurl ? 'o output D dump-header c cookie-jar' : 'O output-document o a');
  const usesRemoteName = isCurl ? has('O remote-name') : !has('O output-document spider');
  const remote = usesRemoteName ? operands.map((url) => path.posix.basename(url.replace(/[?#].*/s, ''))) : [];
  const inner = inFolder(call, value('output-dir P directory-prefix'));
  for (const file of [...named, ...remote]) if (file !== '-') writeFile(inner, file);
  return undefined;
};

const eachOperand =
  (write: (at: At, word: string) => void, valued = ''): Program =>
  (call) => {
    for (const file of readOptions(call.args, { valued }).operands) write(call, file);
    return SILENT;
  };

const outputOption =
  (names: string): Program =>
  (call) => {
    for (const file of readOptions(call.args, { valued: names }).values(names)) writeFile(call, file);
    return undefined;
  };

const writing =
  (valued: string, fileOf: (options: Options) => string): Program =>
  (call) => {
    writeFile(call, fileOf(readOptions(call.args, { valued })));
    return undefined;
  };

export const WRITERS: Programs = {
  'rm unlink rimraf trash trash-put del-cli': remove,
  'tee sponge': tee,
  'touch mkfifo': touch,
  mkdir: eachOperand(makeFolder, 'm mode'),
  rmdir: eachOperand(removeFolder),
  dd,
  'curl wget': download,
  'truncate fallocate': eachOperand(writeFile, 's size r reference l length o offset'),
  'shred dos2unix unix2dos': eachOperand(editFile, 'n iterations s size'),
  'iconv shuf pandoc gcc cc g++ clang': outputOption('o output'),
  pg_dump: outputOption('f file'),
  openssl: (call) => outputOption('out keyout')({ ...call, args: call.args.map((arg) => arg.replace(/^-/, '--')) }),
  xxd: writing('c g l s', ({ operands }) => operands[1] ?? ''),
  csplit: writing('f prefix', ({ value }) => (value('f prefix') ?? 'xx') + FRESH),
  split: writing('a b C l n t', ({ operands }) => (operands[1] ?? 'x') + FRESH),
};
