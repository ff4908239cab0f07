// The directives that `order resolve` is given, as arguments or as JSON.
import * as z from 'zod';
import { ruleOnLine } from '../../markdown/rules.ts';
import { sectionsOf } from '../../markdown/sections.ts';
import { parseDate } from '../../policy/order/dates.ts';
import type { Directive } from '../../policy/order/resolve.ts';
import { sectionsTitled } from '../../policy/order/sections.ts';
import { selectorOf } from '../../policy/selector.ts';
import { RuleholdError } from '../../system/errors.ts';
import { resolvePath } from '../../system/machine.ts';
import { parseJson } from '../../system/structured.ts';
import { didYouMean } from '../../system/suggest.ts';
import { decodeText, peekText, readText } from '../../system/text.ts';
import { shortened } from '../../system/words.ts';
import { parsePlace } from '../place.ts';
import { type Session, tell } from '../session.ts';

const MOST_DIRECTIVES = 200;

const written = z.array(
  z.strictObject({
    text: z.string(),
    from: z.string().optional(),
    tier: z.string().optional(),
    subject: z.string().optional(),
    date: z.string().optional(),
  }),
);

/** A misspelt heading would fall into the tier of the rest of its file, and get a confident wrong ruling. */
function requireSection({ machine }: Session, { from = '' }: Directive): void {
  const selector = selectorOf(from);
  if (selector?.kind !== 'file' || selector.section === undefined) return;
  const file = resolvePath(machine, machine.cwd, selector.path);
  const text = peekText(machine.fs, file);
  if (text === undefined || sectionsTitled(text, selector.section).length > 0) return;
  const headings = sectionsOf(text).map(({ heading }) => heading);
  const remedy = headings.length === 0 ? 'Name the file alone.' : didYouMean(selector.section, headings);
  throw new RuleholdError(`It has no section "${selector.section}".`, { file, remedy });
}

/** `FROM=TEXT`, or `FILE:LINE` for a rule that is written down. */
function fromArgument(session: Session, argument: string): Directive {
  const equals = argument.indexOf('=');
  if (equals > 0) return { from: argument.slice(0, equals).trim(), text: argument.slice(equals + 1).trim() };
  if (!/:\d+$/.test(argument)) {
    const remedy = 'Write FROM=TEXT, as in "skill=Use tabs", or FILE:LINE.';
    throw new RuleholdError(`"${shortened(argument, 60)}" does not say where it comes from.`, { remedy });
  }
  const place = parsePlace(session, argument);
  const rule = ruleOnLine(place, readText(session.machine.fs, place.file) ?? '');
  if (rule) return { from: place.file, line: rule.line, headings: rule.headings, text: rule.text };
  throw new RuleholdError('There is no rule here.', { ...place, remedy: 'See `rulehold show --rules`.' });
}

function fromJson(text: string): Directive[] {
  const remedy = 'Give a JSON list such as [{ "from": "skill", "text": "Use tabs." }].';
  const { value, fault } = parseJson(text);
  if (fault) throw new RuleholdError(`The input is not JSON (line ${fault.line}: ${fault.what}).`, { remedy });
  if (Array.isArray(value) && value.length > MOST_DIRECTIVES) {
    throw new RuleholdError(`There are over ${MOST_DIRECTIVES} directives.`, { remedy: 'Give fewer at a time.' });
  }
  const { data, error } = written.min(1).safeParse(value);
  if (!data) {
    const { path, message } = error.issues[0] ?? { path: [], message: error.message };
    throw new RuleholdError(`${message}${path.length === 0 ? '' : `, at ${path.join('.')}`}.`, { remedy });
  }
  return data.map(({ date, ...directive }, index) => {
    const time = date === undefined ? undefined : parseDate(date);
    if (date !== undefined && time === undefined) {
      throw new RuleholdError(`"${date}" is not a date.`, { remedy: 'Write it as 2026-05-19 or 2026-05-19T01:04Z.' });
    }
    if ((directive.from === undefined) !== (directive.tier === undefined)) return { ...directive, time };
    throw new RuleholdError(`Directive ${index + 1} needs one origin.`, { remedy: 'Give either "from" or "tier".' });
  });
}

async function fromInput(session: Session): Promise<Directive[]> {
  if (session.streams.ask) tell(session, 'Reading a JSON list of directives; end it with Ctrl-D.');
  const text = decodeText(await session.streams.readInput());
  if (text.trim() !== '') return fromJson(text);
  const remedy = 'Pass some, as in "skill=Use tabs." "user-message=Use spaces.", or pipe in a JSON list.';
  throw new RuleholdError('There are no directives to rule on.', { remedy });
}

export async function readDirectives(session: Session, args: readonly string[]): Promise<Directive[]> {
  const directives = args.length > 0 ? args.map((one) => fromArgument(session, one)) : await fromInput(session);
  for (const directive of directives) requireSection(session, directive);
  return directives;
}
