import type { Finding } from '../../model/finding.ts';
import { printable } from '../terminal.ts';

const LEVELS = { error: 'error', warning: 'warning', note: 'notice' };

// A line break in a user's text would otherwise start a workflow command of its own.
const escaped = (text: string, special: RegExp): string => printable(text).replace(special, encodeURIComponent);
const asMessage = (text: string): string => escaped(text, /[%\n]/g);
const asProperty = (text: string): string => escaped(text, /[%\n:,]/g);

/** Workflow commands that GitHub Actions turns into annotations. */
export function githubAnnotations(findings: readonly Finding[], showPath: (file: string) => string): string[] {
  return findings.map(({ check, severity, message, remedy, locations: [{ file, line, endLine = line }] }) => {
    const properties = `file=${asProperty(showPath(file))},line=${line},endLine=${endLine},title=${asProperty(`rulehold ${check}`)}`;
    return `::${LEVELS[severity]} ${properties}::${asMessage(`${message}\n${remedy}`)}`;
  });
}
