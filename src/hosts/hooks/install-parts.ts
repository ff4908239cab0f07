import { isDeepStrictEqual } from 'node:util';
import type { Moment } from '../../model/hook.ts';
import { RuleholdError } from '../../system/errors.ts';
import { appendToList, removeValue } from '../../system/json-edit.ts';
import { parseJson } from '../../system/structured.ts';
import { splitLines, lineEndOf } from '../../system/text.ts';
import { isRecord, stringsOf, valueAt } from '../../system/values.ts';
import type { InstallPart } from '../hook-support.ts';
import { listAt } from '../json-values.ts';
import { entriesOf, type Entry } from './entries.ts';
import { GATE_CALL } from './launcher.ts';
import type { Events } from './payload.ts';

export function inHome(folder: string | undefined): string {
  if (folder !== undefined) return folder;
  throw new RuleholdError('There is no home folder to install in.', { remedy: 'Set HOME.' });
}

function settingsIn(text: string): Record<string, unknown> {
  const { value, fault } = parseJson(text, { comments: true, trailingCommas: true });
  if (isRecord(value)) return value;
  const what = fault ? `It is not valid JSON (${fault.what})` : 'It holds no JSON object';
  throw new RuleholdError(`${what}, so it was left as it is.`, { line: fault?.line, remedy: 'Mend it first.' });
}

function gateEntries(text: string): Entry[] {
  const entries = entriesOf({ file: '', layer: 'user', value: settingsIn(text), lineOf: () => 1 });
  return entries.filter(({ handler }) => GATE_CALL.test(stringsOf(Object.values(handler).flat()).join(' ')));
}

function withoutEntries(text: string, entries: readonly Entry[]): string {
  return entries.reduceRight((rest, { keys, grouped }) => {
    const [, event = '', index = 0] = keys;
    const group = listAt(settingsIn(rest), 'hooks', String(event))[Number(index)];
    return removeValue(rest, grouped && listAt(group, 'hooks').length === 1 ? keys.slice(0, 3) : keys);
  }, text);
}

const orBlank = (text: string | undefined, blank: object = {}): string =>
  text?.trim() ? text : `${JSON.stringify(blank, undefined, 2)}\n`;

/** Undefined if nothing of the user's is left. */
const unlessBlank = (text: string, blank: object = {}): string | undefined =>
  text.replace(/\s/g, '') === JSON.stringify(blank) ? undefined : text;

/** One item under each of `events` in a JSON file's `hooks`. A gate that is already there as wanted is left alone. */
export function hooksPart(
  file: string,
  events: Events,
  itemAt: (moment: Moment) => object,
  blank?: object,
): InstallPart {
  return {
    file,
    add: (before) =>
      Object.entries(events).reduce(
        (text, [event, moment]) => {
          const item = itemAt(moment);
          const present = gateEntries(text).filter((entry) => entry.event === event);
          const isThere = listAt(settingsIn(text), 'hooks', event).some((other) => isDeepStrictEqual(other, item));
          if (isThere && present.length === 1) return text;
          return appendToList(withoutEntries(text, present), ['hooks', event], item);
        },
        orBlank(before, blank),
      ),
    remove(text) {
      const present = text.includes('rulehold') ? gateEntries(text) : [];
      return present.length === 0 ? text : unlessBlank(withoutEntries(text, present), blank);
    },
  };
}

/** One string in a list at the top of a JSON file. */
export const listPart = (file: string, key: string, item: string): InstallPart => ({
  file,
  add: (text) =>
    stringsOf(valueAt(settingsIn(orBlank(text)), key)).includes(item)
      ? orBlank(text)
      : appendToList(orBlank(text), [key], item),
  remove(text) {
    const index = listAt(settingsIn(orBlank(text)), key).indexOf(item);
    return index === -1 ? text : unlessBlank(removeValue(text, [key, index]));
  },
});

/** A file that is rulehold's alone. */
export const wholeFilePart = (file: string, content: string, isOurs: (text: string) => boolean): InstallPart => ({
  file,
  add(text) {
    if (text === undefined || isOurs(text)) return content;
    throw new RuleholdError('rulehold did not write this file, and needs its name.', { remedy: 'Rename it.' });
  },
  remove: (text) => (isOurs(text) ? undefined : text),
});

/** A line of a git ignore file, under a comment that marks it as ours. */
export function ignorePart(file: string, pattern: string): InstallPart {
  const lines = (text: string) => ['# Added by rulehold install', pattern, ''].join(lineEndOf(text));
  return {
    file,
    add: (text = '') =>
      splitLines(text).includes(pattern) ? text : text + (/[^\n]$/.test(text) ? lineEndOf(text) : '') + lines(text),
    remove: (text) => (text === lines(text) ? undefined : text.replace(lines(text), '')),
  };
}
