import { isRecord } from './values.ts';

/** A failure that the user can mend. It is printed briefly; any other error is a bug and keeps its stack. */
export class RuleholdError extends Error {
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly remedy: string | undefined;

  constructor(message: string, details: { file?: string; line?: number; remedy?: string; cause?: unknown } = {}) {
    super(message, { cause: details.cause });
    this.name = 'RuleholdError';
    this.file = details.file;
    this.line = details.line;
    this.remedy = details.remedy;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `ENOENT` or the like of a failed system call. */
export function codeOf(error: unknown): string | undefined {
  return isRecord(error) && typeof error['code'] === 'string' ? error['code'] : undefined;
}

/** `what` is a sentence without its full stop. The system's code follows it. */
export function writeFailure(file: string, what: string, cause: unknown): RuleholdError {
  const isFull = ['ENOSPC', 'EDQUOT'].includes(codeOf(cause) ?? '');
  const remedy = isFull ? 'Free some disk space.' : 'Check that you may write there.';
  return new RuleholdError(`${what} (${codeOf(cause) ?? messageOf(cause)}).`, { file, remedy, cause });
}

/** One line with the place, the cause and the remedy. */
export function describeError(error: unknown, showPath: (file: string) => string = (file) => file): string {
  if (!(error instanceof RuleholdError)) return messageOf(error);
  const line = error.line === undefined ? '' : `:${error.line}`;
  const place = error.file === undefined ? '' : `${showPath(error.file)}${line}: `;
  return `${place}${error.message}${error.remedy === undefined ? '' : ` ${error.remedy}`}`;
}
