// Reads a hook's text for the ways in which it tries to refuse. Whether one works is for the host's dialect to say.
import { exampleAnswers } from '../../hosts/hooks/answer-shapes.ts';
import type { Place } from '../../model/place.ts';
import type { ProcessResult } from '../../system/process.ts';
import { splitLines } from '../../system/text.ts';
import { withPlainExits } from './exit-codes.ts';
import { type FoundHook, textOfHook } from './found.ts';

export interface Refusal extends Place {
  /** What the host would see. */
  result: ProcessResult;
  by: 'exit' | 'answer';
  /** The lines that lead up to it, which usually hold its message. */
  lead: string;
  /** The hook's command line throws its exit code away. */
  isSwallowed: boolean;
}

interface Source {
  file: string;
  lines: string[];
  /** For the command line itself, which stands on one line of the settings. */
  line?: number;
}

const LEAD_LINES = 4;
const ANSWER_LINES = 8;
const LONGEST_LINE = 2000;
const EXIT = /(?:(?:\bexit|SystemExit)[ (]{1,3}|exitCode ?= ?)(\d+|f?["'](?!\$))/g;
const COMPUTED_EXIT = /(?:\bexit|SystemExit)(?: "?\$|\( ?(?!f["'])[a-z_])|exitCode ?= ?[a-z_]/i;
const COMPUTED_DECISION = /ecision\\?["']? ?(?:: ?(?:\\?"?[$%]|[a-z_])|,)/;
const TO_STDERR = />&2|stderr|console\.(error|warn)|\blogg(ing|er)\b|\bwarn\b/i;
/** An `echo` of plain words to standard output that nothing makes conditional. */
const CHATTER = /(^|; ?)echo ["']?[a-z][^|>;&(){}]{0,200}(;|$)/i;
const PRINTS = /\b(echo|printf?|puts|console\.log|cat)\b/;

const withoutComment = (line: string): string =>
  /^\s*(#|\/\/|\/?\*\s)/.test(line) ? '' : line.slice(0, LONGEST_LINE).replace(/ (#|\/\/) [^'"]{0,200}$/, '');

/** Python's docstrings often list the exit codes. Their lines stay, so that the numbers hold. */
const withoutDocstrings = (text: string): string =>
  text
    .split('"""')
    .map((piece, at, all) =>
      at % 2 === 1 && /(^|\n)[ \t]*$/.test((all[at - 1] ?? '').slice(-40)) ? piece.replace(/[^\n]/g, '') : piece,
    )
    .join('"""');

const sourcesOf = ({ hook, scripts }: FoundHook): Source[] => [
  { file: hook.file, line: hook.line, lines: splitLines([hook.action, ...(hook.args ?? [])].join(' ')) },
  ...scripts.map(({ file, text = '' }) => ({
    file,
    lines: withPlainExits(splitLines(withoutDocstrings(text)).map(withoutComment)),
  })),
];

const exitsIn = (text: string): number[] =>
  Array.from(text.matchAll(EXIT), ([, code = '']) => (/\d/.test(code) ? Number(code) : 1));

/** What the end of the command line makes of a script's exit code. */
function replacedStatus(command: string): number | undefined {
  const [, ending, code] = /(?:\|\||;) *(true|:|exit (\d+))$/.exec(command.trim().slice(-40)) ?? [];
  return ending === undefined || /\$\?/.test(command) ? undefined : Number(code ?? 0);
}

/** What reaches standard output when the line at `index` prints `answer`. */
function asPrinted(answer: string, lines: readonly string[], index: number): string {
  const line = lines[index] ?? '';
  if (/\}['"] ?>&2/.test(line)) return '';
  const isStraight = (text: string) => !/\b(then|else|case|do)\b|&&|\|\|/.test(text);
  const isAtTop = (text: string, at: number) => text.startsWith('echo') && isStraight(lines[at - 1] ?? '');
  const others = [...lines.slice(0, index).filter(isAtTop), ...(isStraight(line) ? [line] : [])];
  return others.some((text) => CHATTER.test(text)) ? `text ${answer}` : answer;
}

function refusalsInSource(source: Source, { hook }: FoundHook, whole: string): Refusal[] {
  const text = source.lines.join('\n');
  const replaced = source.line === undefined ? replacedStatus(hook.action) : undefined;
  const answersIn = exampleAnswers(text, hook.event);
  const [hasStderr, prints] = [TO_STDERR.test(whole), PRINTS.test(text)];
  let answeredAt = -Infinity;
  return source.lines.flatMap((line, index) => {
    const answers = answersIn(line);
    if (answers.length > 0) answeredAt = index;
    const exits = index - answeredAt <= ANSWER_LINES ? [] : exitsIn(line).filter((code) => code !== 0);
    if (index > answeredAt && exitsIn(line).length > 0) answeredAt = -Infinity;
    if (answers.length + exits.length === 0) return [];

    const lead = source.lines.slice(Math.max(0, index - LEAD_LINES), index + 1).join('\n');
    // A program that fails before `||` may well give a reason of its own.
    const stderr = hasStderr || line.includes('||') ? 'a reason' : '';
    const refusal = (by: Refusal['by'], code: number, stdout: string): Refusal => ({
      file: source.file,
      line: source.line ?? index + 1,
      by,
      lead,
      isSwallowed: code !== 0 && replaced === 0,
      result: { ending: 'exited', status: code === 0 ? 0 : (replaced ?? code), stdout, stderr },
    });
    const [afterAnswer = 0] = exitsIn(source.lines.slice(index, index + ANSWER_LINES + 1).join('\n'));
    return [
      ...answers.map((answer) => refusal('answer', afterAnswer, asPrinted(answer, source.lines, index))),
      ...exits.map((code) => refusal('exit', code, prints && !hasStderr ? 'a reason' : '')),
    ];
  });
}

export function refusalsOf(found: FoundHook): Refusal[] {
  const whole = textOfHook(found);
  return sourcesOf(found).flatMap((source) => refusalsInSource(source, found, whole));
}

/** It may refuse in a way that cannot be read: an exit code or a decision that is computed, or a script that is not there. */
export const mayRefuseUnseen = (found: FoundHook): boolean =>
  found.scripts.some(({ text }) => !text) ||
  sourcesOf(found).some(({ lines }) => lines.some((line) => COMPUTED_EXIT.test(line) || COMPUTED_DECISION.test(line)));

export function takesEffect({ host, hook }: FoundHook, { result }: Refusal): boolean {
  const { effect } = host.hooks.dialect.verdictOf(hook, result);
  return effect === 'deny' || effect === 'ask';
}
