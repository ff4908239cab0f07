import type { Effects, Run } from './effects.ts';
import { readOptions } from './options.ts';

const READERS = `: [ basename cat cd cmp cut diff dirname du echo egrep false fgrep file find grep head jq ls nl printf pwd
  readlink realpath rg sed sort stat tail test tr true uniq wc which`;
const GIT_READERS = 'blame diff grep log ls-files rev-parse show status';
const SHELLS = 'sh bash zsh';

const isAmong = (names: string, name = ''): boolean => names.split(/\s+/).includes(name);

export function isReading({ program, args }: Run): boolean {
  // What a shell runs is listed beside it.
  if (isAmong(SHELLS, program)) return /^-l?c$/.test(args[0] ?? '');
  if (program !== 'git') return isAmong(READERS, program);
  const { operands, has } = readOptions(args, { valued: 'C c', ordered: true });
  return !has('c') && isAmong(GIT_READERS, operands[0]);
}

/** Is the line known to change nothing? Some hosts have no other way to read a file. */
export const onlyReads = ({ runs, writes, gaps }: Effects): boolean =>
  writes.length === 0 && gaps.length === 0 && runs.every(isReading);
