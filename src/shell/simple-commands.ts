import { type Command, nodesOf, parseShell } from './syntax.ts';

export interface SimpleCommand {
  /** The program and its arguments with their quotes removed. Nothing is expanded: `$HOME` stays `$HOME`. */
  words: string[];
  /** The same words as written, without leading assignments and redirections. */
  text: string;
  /** Leading assignments as written, such as `CI=1`. */
  assignments: string[];
  redirects: { operator: string; target: string }[];
}

function describe({ name, args, prefix, redirects }: Command): SimpleCommand {
  const words = name ? [name, ...args] : [];
  return {
    words: words.map((word) => (word.type === 'Word' ? word.value : word.text)),
    text: words.map((word) => word.text).join(' '),
    assignments: prefix.flatMap((item) => (item.type === 'Assignment' ? [item.text] : [])),
    redirects: redirects.flatMap((item) =>
      item.type === 'Redirect' && item.target ? [{ operator: item.operator, target: item.target.value }] : [],
    ),
  };
}

/**
 * Every simple command written in a line, in chains, pipes, blocks and substitutions alike, without following any.
 * `fault` is the first syntax error. Throws a RuleholdError on a line that is too long or too tangled to read.
 */
export function simpleCommandsOf(line: string): { commands: SimpleCommand[]; fault: string | undefined } {
  const { script, fault } = parseShell(line);
  return { commands: nodesOf(script).flatMap((node) => (node.type === 'Command' ? [describe(node)] : [])), fault };
}
