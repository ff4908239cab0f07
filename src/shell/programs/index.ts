import { type At, locate, type Program } from '../context.ts';
import { valueOf } from '../parameters.ts';
import { runScript, unknownOutcome } from '../scripts.ts';
import { type State, withStatus } from '../state.ts';
import { isOpen, startsOpen } from '../unknown.ts';
import { ARCHIVERS } from './archives.ts';
import { BUILTINS } from './builtins.ts';
import { COPIERS } from './copying.ts';
import { EDITORS } from './editors.ts';
import { FILTERS } from './filters.ts';
import { FINDERS } from './find.ts';
import { GIT } from './git.ts';
import { GREP } from './grep.ts';
import { INTERPRETERS } from './interpreters.ts';
import { MAKE } from './make.ts';
import { PACKAGE_MANAGERS } from './packages.ts';
import { PRINTERS } from './printers.ts';
import { SED } from './sed.ts';
import { SHELLS } from './shells.ts';
import { WRAPPERS } from './wrappers.ts';
import { WRITERS } from './writers.ts';

const TABLES = [
  BUILTINS,
  SHELLS,
  WRAPPERS,
  GIT,
  PACKAGE_MANAGERS,
  MAKE,
  PRINTERS,
  FILTERS,
  GREP,
  SED,
  FINDERS,
  COPIERS,
  WRITERS,
  EDITORS,
  ARCHIVERS,
  INTERPRETERS,
];

/** Searched on demand: a line names few programs, and building an index would slow every hook call. */
function programOf(name: string): Program | undefined {
  if (!/^\S+$/.test(name)) return undefined;
  for (const table of TABLES) {
    const key = Object.keys(table).find((names) => names.includes(name) && names.split(' ').includes(name));
    if (key !== undefined) return table[key];
  }
  return undefined;
}

/** `git` for `/usr/bin/git` and `git.exe`. */
export const programName = (word: string): string =>
  word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).replace(/\.(?:exe|cmd)$/i, '');

/** A script in a folder that the line itself has put on the PATH. */
function onOwnPath(at: At, name: string): string | undefined {
  if (!at.state.variables.has('PATH')) return undefined;
  const { files, machine } = at.shell;
  const usual = machine.env['PATH']?.split(':') ?? [];
  const added = (valueOf(at, 'PATH') ?? '').split(':').filter((folder) => !usual.includes(folder));
  return added.map((folder) => `${folder}/${name}`).find((file) => files.kind(files.locate(at.state.cwd, file)));
}

/** Records that a program starts, and follows what it is known to do. */
export function runWords(words: readonly string[], at: At): State[] {
  const [word, ...args] = words;
  if (word === undefined) return [at.state];
  const { shell, state, via } = at;
  shell.spend(1 + args.length / 10);
  const name = programName(word);
  if (!(at.settled && startsOpen(name))) shell.effects.runs.push({ program: word, args, cwd: state.cwd, via });
  // `$SUDO rm x` runs `rm x` when the variable is empty.
  if (isOpen(word) && word.length === 1 && programOf(args[0] ?? '')) runWords(args, { ...at, output: [] });

  const program = programOf(name.replace(/(?<=^python|^perl|^ruby)[\d.]+$/, ''));
  const script = word.includes('/') ? word : onOwnPath(at, word);
  if (script !== undefined) {
    const target = locate(at, script);
    if (!program && programOf(programName(target))) return runWords([target, ...args], at);
    const ends = runScript(program ? { ...at, output: [] } : at, script, args, 'executed');
    if (!program) return ends;
  }
  const asksForHelp = args[0] === '--help' || args[0] === '--version';
  const outcome = asksForHelp ? undefined : program?.({ ...at, name, args });
  if (!outcome) return unknownOutcome(at);
  if (Array.isArray(outcome)) return outcome;
  at.output.push(outcome.prints);
  return [withStatus(state, outcome.succeeded)];
}
