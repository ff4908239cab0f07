// The directives that `order resolve` is given, as arguments or as JSON.
import * as z from 'zod';
import { rulesInText } from '../../markdown/rules.ts';
import { RuleholdError } from '../../system/errors.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { parseJson } from '../../system/structured.ts';
import { readText } from '../../system/text.ts';
import { shortened } from '../../system/words.ts';
import { parseDate } from './dates.ts';
import type { Directive } from './resolve.ts';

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

/** `FROM=TEXT`, or `FILE:LINE` for a rule that is written down. */
export function directiveFromArgument(machine: Machine, argument: string): Directive {
  const equals = argument.indexOf('=');
  if (equals > 0) return { from: argument.slice(0, equals).trim(), text: argument.slice(equals + 1).trim() };
  const [, name, digits] = /^(.+):(\d+)$/.exec(argument) ?? [];
  if (name === undefined) {
    const remedy = 'Write FROM=TEXT, as in "skill=Use tabs", or FILE:LINE.';
    throw new RuleholdError(`"${shortened(argument, 60)}" does not say where it comes from.`, { remedy });
  }
  const file = resolvePath(machine, machine.cwd, name);
  const at = Number(digits);
  const rules = rulesInText(file, 'project', readText(machine.fs, file) ?? '');
  const rule = rules.find(({ line, endLine }) => at >= line && at <= endLine);
  if (rule) return { from: file, line: rule.line, headings: rule.headings, text: rule.text };
  throw new RuleholdError('There is no rule here.', { file, line: at, remedy: 'See `rulehold show --rules`.' });
}

export function directivesFromJson(text: string): Directive[] {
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
