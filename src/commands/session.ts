import { renderEdit } from '../report/diff.ts';
import { jsonReport } from '../report/json.ts';
import { printableLine, type Style, wrap } from '../report/terminal.ts';
import { applyEdits, changesSomething, type FileEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';

/** 0 is clean and 1 is findings. Could-not-run, 2, is a thrown RuleholdError. */
export type ExitCode = 0 | 1;

/** The process's streams, so that tests can stand in for them. */
export interface Streams {
  out: (text: string) => void;
  err: (text: string) => void;
  readInput: () => Promise<Buffer>;
  /** Absent where no person is there to answer. */
  ask?: (question: string) => Promise<string>;
  /** Set when the output is a terminal. */
  columns?: number;
  /** Progress can be shown, even if the report goes to a file. */
  isErrTerminal?: boolean;
}

/** What every command gets. */
export interface Session {
  machine: Machine;
  streams: Streams;
  style: Style;
  /** From `--format`; the default is `text`. */
  format: string;
  /** A path as reports show it: from the repository's root, or from `~`. */
  showPath: (file: string) => string;
}

export function print({ streams }: Session, lines: readonly string[]): void {
  if (lines.length > 0) streams.out(`${lines.join('\n')}\n`);
}

/** For notices and progress, which must not mix with a report on standard output. */
export function tell({ streams }: Session, ...lines: string[]): void {
  streams.err(`${lines.join('\n')}\n`);
}

/** A notice of one paragraph, wrapped. It may quote the user's text. */
export const say = (session: Session, text: string): void =>
  tell(session, ...wrap(printableLine(text), session.style.width));

/** Prints `data` under `--format json`, and otherwise what `render` makes. */
export function report(session: Session, data: object, render: (style: Style) => string[]): void {
  print(session, session.format === 'json' ? [jsonReport(data, session.showPath)] : render(session.style));
}

/** Returns only if the person agrees, now or beforehand with `--yes`. */
export async function confirm({ streams }: Session, question: string, yes: boolean | undefined): Promise<void> {
  if (yes) return;
  if (!streams.ask) {
    throw new RuleholdError(`Nobody is at a terminal to answer "${question}"`, { remedy: 'Pass --yes to agree.' });
  }
  if (!/^y(es)?$/i.test((await streams.ask(`${question} [y/N] `)).trim())) throw new RuleholdError('Nothing was done.');
}

export interface EditOptions {
  dryRun?: boolean;
  yes?: boolean;
}

/** Shows the diff, asks, and writes. True if anything was written. */
export async function offerEdits(
  session: Session,
  edits: readonly FileEdit[],
  options: EditOptions,
  write: (edits: FileEdit[]) => void = applyEdits,
): Promise<boolean> {
  const changes = edits.filter(changesSomething);
  if (changes.length === 0) return false;
  const diff = changes.flatMap((edit) => [...renderEdit(edit, session.style), '']);
  if (session.format === 'text') print(session, diff);
  else tell(session, ...diff);
  if (options.dryRun) return false;
  await confirm(session, 'Write these changes?', options.yes);
  write(changes);
  return true;
}
