import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import { parseJson } from '../../system/structured.ts';
import { peekText } from '../../system/text.ts';
import { isRecord } from '../../system/values.ts';
import { isScratch, writeFiles } from '../../workspace/scratch.ts';
import { recordAt } from '../json-values.ts';

export type Settings = Record<string, unknown>;

const textIn = ({ fs }: Machine, folder: string | undefined, name: string): string | undefined =>
  folder === undefined ? undefined : peekText(fs, path.resolve(folder, name));

/** Read as leniently as any host would. Empty if the file is missing or broken. */
export const jsonIn = (machine: Machine, folder: string | undefined, name: string): Settings =>
  recordAt(parseJson(textIn(machine, folder, name) ?? '', { comments: true, trailingCommas: true }).value);

export const picked = (settings: Settings, keys: RegExp): Settings =>
  Object.fromEntries(Object.entries(settings).filter(([key]) => keys.test(key)));

export function merged(weaker: Settings, stronger: Settings): Settings {
  const entries = Object.entries(stronger).map(([key, value]) => [
    key,
    isRecord(value) ? merged(recordAt(weaker, key), value) : value,
  ]);
  return { ...weaker, ...Object.fromEntries(entries) };
}

/**
 * A login file for a scratch home, under `name`. Its refresh token is blanked: a refresh there could use the token up,
 * and sign the user out of their own home.
 */
export function borrowedLogin(name: string, login: Settings): Record<string, string> {
  if (Object.keys(login).length === 0) return {};
  return { [name]: JSON.stringify(login, (key, value: unknown) => (/^refresh(_?token)?$/i.test(key) ? '' : value)) };
}

/** Edits a scratch copy of a JSON settings file. A broken file stays broken, so that the host treats it as it would. */
export function overrideSettings(machine: Machine, file: string, overrides: Settings): void {
  if (!isScratch(machine, file)) throw new Error(`Only a scratch copy of a host's settings may be changed: ${file}`);
  const { value } = parseJson(peekText(machine.fs, file) ?? '{}', { comments: true });
  if (isRecord(value)) writeFiles(path.dirname(file), { [file]: JSON.stringify(merged(value, overrides)) });
}

/** Adds a hook to a scratch settings file, in the shape that most hosts share. */
export function plantHook(machine: Machine, file: string, event: string, command: string): void {
  overrideSettings(machine, file, { hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } });
}
