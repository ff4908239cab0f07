import path from 'node:path';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import type { JsonDialect } from '../../system/structured.ts';
import { decodeText } from '../../system/text.ts';
import { jsonSettings, readSettingsFile, type SettingsFile } from '../loading/settings-file.ts';

/** A JSON file: a list of one, or of none if it does not exist. */
export function readHookFile(
  { fs }: Machine,
  file: string | undefined,
  layer: Layer,
  dialect: JsonDialect = {},
): SettingsFile[] {
  const read =
    file &&
    readSettingsFile(fs, { file, layer }, (bytes) => jsonSettings(decodeText(bytes).trimEnd() || '{}', dialect));
  return read ? [read] : [];
}

/** The files directly in `folder` whose names fit, sorted. */
export const filesIn = ({ fs }: Machine, folder: string | undefined, names: RegExp): string[] =>
  folder === undefined
    ? []
    : fs
        .list(folder)
        .filter(({ name, kind }) => kind !== 'folder' && names.test(name))
        .map(({ name }) => path.join(folder, name))
        .toSorted();
