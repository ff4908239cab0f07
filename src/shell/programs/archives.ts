import path from 'node:path';
import { inFolder, type Invocation, linesOf, locate, type Program, type Programs, UNKNOWN_TEXT } from '../context.ts';
import { filesUnder, joined } from '../listing.ts';
import { readOptions } from '../options.ts';
import { ANY } from '../unknown.ts';
import { hasWildcard } from '../wildcard.ts';
import { removeFile, writeFile } from '../writing.ts';

/** Stands for the archive that one `tar` pipes to another. */
const PIPED = '/dev/piped-archive';
const MAX_MEMBERS = 5000;

/** Notes the names in an archive that the line makes. A dash is the standard output. */
export function pack(call: Invocation, archive: string, from: Invocation, sources: readonly string[]): void {
  const { files } = call.shell;
  const members = sources.flatMap((source) =>
    filesUnder(files, locate(from, source)).map((name) => joined(source, name)),
  );
  if (archive !== '-') writeFile(call, archive);
  files.set(locate(call, archive === '-' ? PIPED : archive), { kind: 'file', text: UNKNOWN_TEXT, members });
}

function membersOnDisk({ name, shell }: Invocation, file: string): string[] | undefined {
  if (shell.files.isChanged(file) || shell.files.kind(file) !== 'file') return undefined;
  const [program, flag] = name === 'unzip' ? (['unzip', '-Z1'] as const) : (['tar', '-tf'] as const);
  const listing = shell.ask(program, path.dirname(file), [flag, `./${path.basename(file)}`]);
  const names = linesOf(listing ?? '').filter((member) => !member.endsWith('/'));
  return listing === undefined || names.length > MAX_MEMBERS ? undefined : names;
}

/** An archive that cannot be listed, such as one that the line downloads, may hold any name. */
function unpack(call: Invocation, archive: string, into: Invocation, asked: readonly string[], strip = 0): void {
  const file = locate(call, archive === '-' ? PIPED : archive);
  const known = call.shell.files.members(file) ?? membersOnDisk(call, file);
  const possible = asked.length > 0 ? asked.flatMap((name) => [name, joined(name, ANY)]) : [ANY];
  const members = known?.filter(
    (name) => asked.length === 0 || asked.some((start) => hasWildcard(start) || name.startsWith(start)),
  );
  for (const name of members ?? possible) writeFile(into, `./${name.split('/').slice(strip).join('/') || ANY}`);
}

const TAR_VALUED = 'f file C directory T X I exclude strip-components transform';

const tar: Program = (call) => {
  const [first = '', ...rest] = call.args;
  // In the old style, `tar xzf a.tgz`, the letters come first and their values follow in order.
  const old = first.startsWith('-')
    ? [first]
    : first.split('').flatMap((letter) => [`-${letter}`, ...('fCTXI'.includes(letter) ? rest.splice(0, 1) : [])]);
  const { operands, has, value } = readOptions([...old, ...rest], { valued: TAR_VALUED });
  const archive = value('f file') ?? '-';
  const inner = inFolder(call, value('C directory'));
  if (has('c create r append u update')) pack(call, archive, inner, operands);
  if (has('remove-files')) for (const source of operands) removeFile(inner, source, { recursive: true });
  if (has('x extract get') && !has('O to-stdout'))
    unpack(call, archive, inner, operands, has('transform xform') ? Infinity : Number(value('strip-components') ?? 0));
  return undefined;
};

const zip: Program = (call) => {
  const { operands, has } = readOptions(call.args, { valued: 'x i' });
  const [archive = '-', ...sources] = operands;
  pack(call, archive, call, sources);
  if (has('m move')) for (const source of sources) removeFile(call, source, { recursive: true });
  return undefined;
};

const unzip: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: 'd x P' });
  const strip = has('j') ? Infinity : 0;
  if (!has('l t p v Z c')) unpack(call, operands[0] ?? '-', inFolder(call, value('d')), operands.slice(1), strip);
  return undefined;
};

const SUFFIXES: Record<string, string> = { g: '.gz', b: '.bz2', x: '.xz', z: '.zst' };

const compress: Program = (call) => {
  const { operands, has } = readOptions(call.args, { valued: 'S suffix T' });
  if (has('c stdout to-stdout t test l list')) return undefined;
  const expands = has('d decompress') || call.name.includes('un');
  for (const source of operands) {
    for (const name of has('r recursive') ? filesUnder(call.shell.files, locate(call, source)) : ['']) {
      const file = joined(source, name);
      writeFile(call, expands ? file.replace(/\.\w+$/, '') : file + SUFFIXES[call.name.charAt(0)]);
      if (!has('k keep')) removeFile(call, file);
    }
  }
  return undefined;
};

export const ARCHIVERS: Programs = {
  'tar gtar bsdtar': tar,
  zip,
  unzip,
  'gzip gunzip bzip2 bunzip2 xz unxz zstd': compress,
};
