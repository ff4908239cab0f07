const SCHEMA_VERSION = 1;

// JSON escapes the C0 controls itself, but leaves these for a terminal to act on.
const UNESCAPED_CONTROLS = /[\u007F-\u009F\u202A-\u202E\u2066-\u2069]/g;

export const toJson = (value: object): string =>
  JSON.stringify(value, undefined, 2).replace(
    UNESCAPED_CONTROLS,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A report as `--format json` prints it. Every `file` field is shortened by `showPath`. */
export function jsonReport(report: object, showPath: (file: string) => string): string {
  const shortened = JSON.stringify(report, (key, value: unknown) =>
    key === 'file' && typeof value === 'string' ? showPath(value) : value,
  );
  return toJson({ schemaVersion: SCHEMA_VERSION, ...JSON.parse(shortened) });
}
