// Most shell calls only look at files. Following one is a third of a hook's own time, and slower than reading a
// transcript, so the plainest are passed at sight. Whatever this does not recognise is followed.
import type { Control } from '../model/control.ts';

const VIEWERS = ['cat', 'cd', 'echo', 'grep', 'head', 'ls', 'nl', 'pwd', 'rg', 'tail', 'wc'];
/** An alias cannot take the name of one of these. */
const GIT_VIEWERS = ['status', 'log', 'diff', 'show'];

const WORD = String.raw`(?:[\w./:,=@%+*~-]+|'[^'\n]*'|"[^"$\x60\\\n]*")`;
/** `rg --pre` starts a program. */
const VIEW = String.raw`(?:${VIEWERS.join('|')})(?: (?!['"]?--pre)${WORD})*`;
/** Any further option could make it write. */
const PRINT_LINES = String.raw`sed -n (?:'\d+,\d+p'|\d+,\d+p)(?: [\w./][\w./-]*)*`;
/** `--output` writes. Without quotes and wildcards, no other word can turn into it. */
const GIT_VIEW = String.raw`git (?:${GIT_VIEWERS.join('|')})(?: (?!--ou)[\w./:,=@%+~^-]+)*`;
const COMMAND = `(?:${VIEW}|${PRINT_LINES}|${GIT_VIEW})(?: 2>&1| 2>/dev/null)?`;
const LINE = new RegExp(String.raw`^${COMMAND}(?: (?:\||&&) ${COMMAND})*$`);
const LONGEST = 500;

function couldMeanViewer(command: string): boolean {
  const words = command.split(/\W+/);
  if (/^\S*\*/.test(command) || words.some((word) => word === 'sed' || VIEWERS.includes(word))) return true;
  const subcommand = /^git ([a-z][a-z-]*)(?: |$)/.exec(command)?.[1];
  return words.includes('git') && (subcommand === undefined || GIT_VIEWERS.includes(subcommand));
}

/** Tells the lines that no command or write control could object to, as they run nothing else and write nothing. */
export function plainReadTest(controls: readonly Control[]): (line: string) => boolean {
  if (controls.some(({ guard }) => guard.kind === 'command' && guard.commands.some(couldMeanViewer)))
    return () => false;
  return (line) => line.length <= LONGEST && LINE.test(line);
}
