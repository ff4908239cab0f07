// Spells out the exit codes that a script gives indirectly, line for line, so that one pattern finds them all.
import { memoize } from '../../system/values.ts';

const ASSIGNMENT = /^\s*(?:(?:readonly|const) )?\w+ ?= ?(\d);?\s*$/;
const EXIT_BY_NAME = /\b(exit[ (])"?\$?\{?([A-Z][A-Z_]*)\b\}?"?/g;
const EXITS_WITH_MAIN = /(?:\bexit|SystemExit)\(main\(\)\)/;

/** A name in capitals that is set once, to a digit, is a constant. */
function withConstants(lines: readonly string[]): string[] {
  const valueOf = memoize((name: string): string | undefined => {
    const setting = new RegExp(String.raw`\b${name} ?[-+|]?=(?!=)`);
    const [only, ...others] = lines.filter((line) => setting.test(line));
    return others.length === 0 ? ASSIGNMENT.exec(only ?? '')?.[1] : undefined;
  });
  return lines.map((line) =>
    line.replace(EXIT_BY_NAME, (written, call: string, name: string) => {
      const value = valueOf(name);
      return value === undefined ? written : `${call}${value}`;
    }),
  );
}

/** Python's `sys.exit(main())`: what `main` returns is the exit code. */
function withReturnsOfMain(lines: readonly string[]): readonly string[] {
  const start = lines.findIndex((line) => line.startsWith('def main('));
  if (start === -1 || !lines.some((line) => EXITS_WITH_MAIN.test(line))) return lines;
  const after = lines.findIndex((line, at) => at > start && /^[^\s)]/.test(line));
  const isInMain = (at: number) => at > start && (after === -1 || at < after);
  // The returns of an inner function are not exit codes.
  if (lines.some((line, at) => isInMain(at) && /^\s+def /.test(line))) return lines;
  return lines.map((line, at) =>
    isInMain(at) ? line.replace(/\breturn (\S.*)$/, 'exit($1)') : line.replace(EXITS_WITH_MAIN, ''),
  );
}

export const withPlainExits = (lines: readonly string[]): string[] => withConstants(withReturnsOfMain(lines));
