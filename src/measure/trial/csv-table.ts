import { isUtf8 } from 'node:buffer';
import { CsvError, parse } from 'csv-parse/sync';
import { RuleholdError } from '../../system/errors.ts';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { decodeText, encodingOf, occursOver } from '../../system/text.ts';
import { withCommas } from '../../system/words.ts';

export interface CsvRow {
  line: number;
  cells: string[];
}

export interface CsvTable {
  delimiter: string;
  /** As `columnName` gives them. */
  columns: string[];
  headerLine: number;
  rows: CsvRow[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_LINES = 30;
const MOST_ROWS = 100_000;
const MOST_CELLS = 5_000_000;

/** "Any finding", "any-finding" and "ANY_FINDING" are one column. */
export const columnName = (written: string): string =>
  written
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

function textOf(fs: FileSystem, file: string): string {
  const bytes = fs.read(file);
  if (isFailure(bytes)) {
    throw new RuleholdError(`It ${bytes.why}.`, { file, remedy: 'Name a CSV file, or a folder of records.' });
  }
  if (bytes.toString('latin1', 0, 4) === 'PK\u0003\u0004') {
    throw new RuleholdError('It is a workbook or an archive.', { file, remedy: 'Save the sheet as CSV.' });
  }
  // A spreadsheet on Windows saves plain CSV in a legacy code page.
  const isLegacy = encodingOf(bytes) === 'utf8' && !isUtf8(bytes);
  return (isLegacy ? new TextDecoder('windows-1252').decode(bytes) : decodeText(bytes)).replace(/\r\n?/g, '\n');
}

/** The first line that names `key` as a column. Titles and notes may stand above it. */
function findHeader(text: string, key: string) {
  const lines = text.split('\n', HEADER_WITHIN_LINES);
  for (const [above, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((candidate) => {
      const names = line.split(candidate).map((cell) => columnName(cell.replaceAll('"', '')));
      return names.includes(key) && names.filter(Boolean).length > 1;
    });
    if (delimiter) return { delimiter, above, offset: lines.slice(0, above).join('').length + above };
  }
  return undefined;
}

function rowsOf(text: string, delimiter: string, file: string, above: number): CsvRow[] {
  const rows: CsvRow[] = [];
  const keep = (cells: string[], { lines }: { lines: number }) => {
    const tidy = cells.map((cell) => cell.trim().normalize());
    if (tidy.some(Boolean)) rows.push({ line: above + lines, cells: tidy });
    if (rows.length <= MOST_ROWS + 1) return null;
    throw new RuleholdError(`It has over ${withCommas(MOST_ROWS)} rows.`, { file, remedy: 'Give one row a run.' });
  };
  try {
    // Trimming would swallow an empty cell between two tabs.
    const trim = delimiter !== '\t';
    parse(text, { delimiter, trim, relax_column_count: true, relax_quotes: true, on_record: keep });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new RuleholdError('A quoted cell does not end where it should.', {
      file,
      line: (rows.at(-1)?.line ?? above) + 1,
      remedy: 'Close the quote, and double any quote inside a cell.',
    });
  }
}

/** Reads a table as people and spreadsheets save it. `key` is a column that it must have. */
export function readCsvTable(fs: FileSystem, file: string, key: string): CsvTable {
  const text = textOf(fs, file);
  const header = findHeader(text, key);
  if (!header) {
    throw new RuleholdError(`None of its first ${HEADER_WITHIN_LINES} lines is a header with a column "${key}".`, {
      file,
      remedy: `Start it with a row such as: ${key},fixture,copied`,
    });
  }
  const { delimiter, above, offset } = header;
  if (occursOver(text, new RegExp(`[${delimiter}]`), MOST_CELLS)) {
    throw new RuleholdError(`It has over ${withCommas(MOST_CELLS)} cells.`, {
      file,
      remedy: 'Remove the columns that are not used.',
    });
  }
  const [first, ...rest] = rowsOf(text.slice(offset), delimiter, file, above);
  const columns = first?.cells.map(columnName) ?? [];
  const isHeaderAgain = ({ cells }: CsvRow) => columns.every((name, index) => columnName(cells[index] ?? '') === name);
  const rows = rest.filter((row) => !isHeaderAgain(row));
  const long = rows.find(({ cells }) => cells.slice(columns.length).some(Boolean));
  if (!long) return { delimiter, columns, headerLine: above + 1, rows };
  throw new RuleholdError(`This row has more cells than the header's ${columns.length}.`, {
    file,
    line: long.line,
    remedy: 'Put quotes around a cell that holds the separator.',
  });
}
