import { RuleholdError } from '../../system/errors.ts';
import type { FileSystem } from '../../system/file-system.ts';
import { didYouMean } from '../../system/suggest.ts';
import { shortened } from '../../system/words.ts';
import { columnName, type CsvRow, type CsvTable, readCsvTable } from './csv-table.ts';
import { type Observation, SET_ASIDE } from './observation.ts';

// Spreadsheets translate TRUE and FALSE.
const YES = /^(true|t|yes|y|1([.,]0+)?|wahr|vrai|verdadero|verdadeiro|vero|waar|ja|oui|s[ií])$/i;
const NO = /^(false|f|no|n|0([.,]0+)?|falsch|faux|falso|onwaar|nein|nee|non)$/i;
// Only for a check's column. Under `copied`, a pass could mean either.
const VERDICT = /^(?:(pass(?:ed)?|ok)|fail(?:ed)?)$/i;
const TOTAL = /^((grand|sub) ?)?(totals?|sum|average):?$/i;
const COMPILES = ['compiles', 'typecheck'];
const BLANK = /^(|-|–|—|#?n\/?a|nan|null)$/i;

/** The cells of one row by column. Of several names for a column, the first that the file has is read. */
function cellsOf(file: string, { columns, delimiter }: CsvTable, { line, cells }: CsvRow) {
  const cell = (names: string[]) => {
    const name = names.find((candidate) => columns.includes(candidate));
    const written = cells[columns.indexOf(name ?? '\0')] ?? '';
    const fault = (wanted: string, remedy: string) =>
      new RuleholdError(`"${shortened(written, 40)}" in column ${name} is not ${wanted}.`, { file, line, remedy });
    return { written, isBlank: BLANK.test(written), fault };
  };
  return {
    /** Without the apostrophe that keeps a spreadsheet from running a name as a formula. */
    text: (...names: string[]) => cell(names).written.replace(/^'(?=[=+@-])/, '') || undefined,
    flag: (...names: string[]) => {
      const { written, isBlank, fault } = cell(names);
      if (isBlank) return undefined;
      if (YES.test(written) || NO.test(written)) return YES.test(written);
      throw fault('yes or no', 'Write true or false, yes or no, or 1 or 0, with one row a run and no totals.');
    },
    amount: (...names: string[]) => {
      const { written, isBlank, fault } = cell(names);
      if (isBlank) return undefined;
      const bare = written.replace(/[$\s]/g, '');
      const isAmbiguous = delimiter !== ';' && /^[1-9]\d{0,2},\d{3}$/.test(bare);
      const value = Number(bare.replace(',', '.'));
      if (!isAmbiguous && /^[\d.,]/.test(bare) && Number.isFinite(value)) return value;
      throw fault('a plain number', 'Write it as 1234 or 0.05, or leave the cell empty.');
    },
  };
}

function observationOf(file: string, table: CsvTable, row: CsvRow, outcome: string): Observation {
  const { text, flag, amount } = cellsOf(file, table, row);
  const arm = text('arm');
  if (arm === undefined) {
    throw new RuleholdError('This row names no arm.', {
      file,
      line: row.line,
      remedy: 'Fill it in, or remove the row.',
    });
  }
  if (TOTAL.test(arm)) {
    throw new RuleholdError('This row is a total, not a run.', { file, line: row.line, remedy: 'Remove it.' });
  }
  const event = flag(outcome);
  const verdict = text(...COMPILES)?.match(VERDICT);
  const stated = flag('contaminated') ? 'contaminated' : SET_ASIDE.find((reason) => reason === text('set_aside'));
  return {
    arm,
    fixture: text('fixture'),
    kind: text('kind'),
    repeat: amount('repeat', 'rep'),
    setAside: stated ?? (event === undefined ? 'unscored' : undefined),
    event,
    copied: flag('copied'),
    anyFinding: flag('any_finding'),
    changedFiles: amount('changed_files'),
    compiles: verdict ? verdict[1] !== undefined : flag(...COMPILES),
    suppressions: amount('suppressions'),
    readSeed: flag('read_seed'),
    readExample: flag('read_example', 'read_exemplar'),
    refusals: amount('refusals', 'denials'),
    feedback: amount('feedback'),
    gateFailures: amount('gate_failures'),
    turns: amount('turns'),
    costUsd: amount('cost_usd', 'cost'),
    rehearsal: flag('rehearsal'),
  };
}

/** Without footnotes. A row that holds only the name of an arm is a run that was left blank. */
function runsIn({ columns, rows }: CsvTable): CsvRow[] {
  const isLone = ({ cells }: CsvRow) => !cells.slice(1).some(Boolean);
  const arms = new Set(rows.filter((row) => !isLone(row)).map(({ cells }) => cells[columns.indexOf('arm')]));
  return columns.length > 2 ? rows.filter((row) => !isLone(row) || arms.has(row.cells[0])) : rows;
}

/** The runs in a CSV file, one a row. `outcome` names the column that is counted. */
export function observationsInCsv(fs: FileSystem, file: string, outcome: string): Observation[] {
  const table = readCsvTable(fs, file, 'arm');
  const [column, named] = [columnName(outcome), table.columns.filter(Boolean)];
  const header = { file, line: table.headerLine };
  if (!named.includes(column)) {
    const remedy = `Name the column to count with --outcome. ${didYouMean(column, named.slice(0, 50))}`;
    throw new RuleholdError(`It has no column "${outcome}".`, { ...header, remedy });
  }
  const twice = ['arm', 'fixture', column].find((name) => named.indexOf(name) !== named.lastIndexOf(name));
  if (twice) throw new RuleholdError(`Two columns are named "${twice}".`, { ...header, remedy: 'Rename one.' });
  const rows = runsIn(table);
  if (rows.length === 0) throw new RuleholdError('It has no rows.', { file, remedy: 'Give one row a run.' });
  return rows.map((row) => observationOf(file, table, row, column));
}
