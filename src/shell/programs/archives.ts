import { inFolder, type Invocation, locate, type Program, type Programs, UNKNOWN_TEXT } from '../context.ts';
import { filesUnder, joined } from '../listing.ts';
import { readOptions } from '../options.ts';
import { ANY } from '../unknown.ts';
import { removeFile, writeFile } from '../writing.ts';

/** Stands for the archive that one `tar` pipes to another. */
const PIPED = '/dev/piped-archive';

function pack(call: Invocation, archive: string, from: Invocation, sources: readonly string[]): void {
  const { files } = call.shell;
  const members = sources.flatMap((source) =>
    filesUnder(files, locate(from, source)).map((name) => joined(source, name)),
  );
  if (archive !== '-') writeFile(call, archive);
  files.set(locate(call, archive === '-' ? PIPED : archive), { kind: 'file', text: UNKNOWN_TEXT, members });
}

/** An archive that was already there is not opened, so it may hold any name. */
function unpack(call: Invocation, archive: string, into: Invocation, asked: readonly string[], strip = 0): void {
  const known = call.shell.files.members(locate(call, archive === '-' ? PIPED : archive));
  const possible = asked.length > 0 ? asked.flatMap((name) => [name, joined(name, ANY)]) : [ANY];
  const members = known?.filter((name) => asked.length === 0 || asked.some((start) => name.startsWith(start)));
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
    unpack(call, archive, inner, operands, Number(value('strip-components') ?? 0));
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
  if (!has('l t p v Z c')) unpack(call, operands[0] ?? '-', inFolder(call, value('d')), operands.slice(1));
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
