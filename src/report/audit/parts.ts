import type { Case, Group, HookName, RuleName } from '../../audit/results.ts';
import { counted, withCommas } from '../../system/words.ts';
import { clip, printableLine, type Style, wrap } from '../terminal.ts';
import { shownTime } from '../time.ts';

const HOOK_KINDS = {
  'session-start': 'start hook',
  prompt: 'prompt hook',
  'before-tool': 'guard',
  'after-tool': 'after-tool hook',
  stop: 'Stop hook',
  other: 'hook',
};

export const paragraph = (text: string, { width }: Style, indent = '', hanging = indent): string[] =>
  wrap(printableLine(text), width, indent, hanging);

export function hookWords({ name, moment }: HookName): string {
  const kind = HOOK_KINDS[moment];
  return name === undefined ? `An unnamed ${kind}` : `The ${kind} ${/\s/.test(name) ? `\`${clip(name, 60)}\`` : name}`;
}

export function ruleWords({ kind, text, file, line }: RuleName, style: Style): string {
  const place = file === undefined ? 'the instructions' : `${style.path(file)}${line === undefined ? '' : `:${line}`}`;
  if (kind === 'control') return `the control ${text} (${place})`;
  if (kind === 'permission') return `the deny rule ${text} (${place})`;
  return `"${clip(text, 120)}" (${kind === 'prompt' ? 'the prompt' : place}${kind === 'sent' ? ', as it was then' : ''})`;
}

export const howOften = ({ count, sessions }: Group): string =>
  count === 1 ? 'Once.' : `${withCommas(count)} times in ${counted(sessions, 'session')}.`;

/** The path stays whole, so that it can be opened. */
export function whereAndWhen({ file, line, time }: Case, style: Style, note = ''): string[] {
  const when = time === undefined ? 'At an unknown time' : shownTime(time);
  return [`    ${when}${note}`, style.colors.dim(`    ${style.path(file)}:${line}`)];
}

export const renderCase = (one: Case, style: Style, note = ''): string[] => [
  ...whereAndWhen(one, style, note),
  ...(one.excerpt === '' ? [] : paragraph(one.excerpt, style, '      ')),
];

export const renderRest = ({ count, cases }: Group, { colors }: Style): string[] =>
  count > cases.length ? [colors.dim(`    and ${withCommas(count - cases.length)} more`)] : [];

/** Blocks of lines with an empty line between them. Empty blocks vanish. */
export const spaced = (blocks: readonly string[][]): string[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ['', ...block]));

export const section = (title: string, blocks: readonly string[][], { colors }: Style): string[] =>
  blocks.every((block) => block.length === 0) ? [] : [colors.bold(title), ...spaced(blocks)];
