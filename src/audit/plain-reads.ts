// Most shell calls only look at files. Following each one would take longer than reading the transcript does, so the
// plainest are passed at sight. Whatever this does not recognise goes to the gate.
import type { Control } from '../model/control.ts';

const VIEWERS = ['cat', 'cd', 'echo', 'grep', 'head', 'ls', 'nl', 'pwd', 'rg', 'tail', 'wc'];

const WORD = String.raw`(?:[\w./:,=@%+*~-]+|'[^'\n]*'|"[^"$\x60\\\n]*")`;
/** `rg --pre` starts a program. */
const VIEW = String.raw`(?:${VIEWERS.join('|')})(?: (?!['"]?--pre)${WORD})*`;
/** Any further option could make it write. */
const PRINT_LINES = String.raw`sed -n (?:'\d+,\d+p'|\d+,\d+p)(?: [\w./][\w./-]*)*`;
const COMMAND = `(?:${VIEW}|${PRINT_LINES})(?: 2>&1| 2>/dev/null)?`;
const LINE = new RegExp(String.raw`^${COMMAND}(?: (?:\||&&) ${COMMAND})*$`);
const LONGEST = 500;

const couldMeanViewer = (command: string): boolean =>
  /^\S*\*/.test(command) || command.split(/\W+/).some((word) => word === 'sed' || VIEWERS.includes(word));

/** Tells the lines that no command or write control could object to, as they run nothing else and write nothing. */
export function plainReadTest(controls: readonly Control[]): (line: string) => boolean {
  if (controls.some(({ guard }) => guard.kind === 'command' && guard.commands.some(couldMeanViewer)))
    return () => false;
  return (line) => line.length <= LONGEST && LINE.test(line);
}
