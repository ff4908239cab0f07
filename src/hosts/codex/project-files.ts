import path from 'node:path';
import type { Omission } from '../../model/omission.ts';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { splitLines } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { withCommas } from '../../system/words.ts';
import type { Loaded } from '../loader.ts';
import {
  atStart,
  type Explanation,
  joined,
  layerOf,
  lost,
  type Origin,
  sameAs,
  twinFinder,
} from '../loading/loaded.ts';
import { loadWithoutImports, type NoImports, unexpandedImports } from '../loading/mentions.ts';
import { type Setting, settingAt } from '../loading/settings-file.ts';
import { decodeAsHost, failed, passedOver, sentWhole } from '../loading/text.ts';
import type { Config } from './config.ts';

export const OWN_NAMES = ['AGENTS.override.md', 'AGENTS.md'];
const DEFAULT_LIMIT = 32 * 1024;

export const NO_IMPORTS: NoImports = {
  why: 'Codex has no imports: it sends the line as written, and not the file.',
  remedy: 'Put the text in AGENTS.md itself, or tell the agent when to read the file.',
};

export function namesOf({ files }: Config): string[] {
  const fallbacks = stringsOf(settingAt(files, 'project_doc_fallback_filenames')?.value).map((name) => name.trim());
  return [...new Set([...OWN_NAMES, ...fallbacks.filter((name) => name !== '' && !/[/\\]/.test(name))])];
}

export const shadowedBy = (winner: string): Explanation => ({
  reason: 'shadowed',
  why: `Codex takes one file from each folder, and ${path.basename(winner)} comes first, even if it is empty.`,
  remedy: `Move the text into ${path.basename(winner)}, or remove that file.`,
  cause: { file: winner, line: 1 },
});

interface Found {
  winners: Origin[];
  /** What stands at the other names. */
  rest: Loaded[];
  /** A path that Codex cannot examine. It then drops every project file. */
  fatal?: Omission;
}

function find(fs: FileSystem, config: Config): Found {
  const found: Found = { winners: [], rest: [] };
  const names = namesOf(config);
  for (const { folder } of config.folders) {
    let winner: string | undefined;
    for (const name of names) {
      const origin = atStart(path.join(folder, name), layerOf(config.root, folder));
      const bytes = fs.read(origin.file);
      if (isFailure(bytes)) {
        if (winner !== undefined) continue;
        const skipped = failed(origin, bytes);
        found.rest.push(bytes.problem === 'special' ? lost(origin, passedOver('Codex')) : skipped);
        if (bytes.problem === 'link-loop' || bytes.problem === 'unreadable') found.fatal ??= skipped.omitted[0];
        if (bytes.problem === 'too-large') winner = origin.file;
      } else if (winner === undefined) {
        winner = origin.file;
        found.winners.push(origin);
      } else {
        found.rest.push(lost(origin, twinFinder(fs, [winner])(origin.file) ? sameAs(winner) : shadowedBy(winner)));
      }
    }
  }
  return found;
}

function cut(limit: number, setting: Setting | undefined, line: number | undefined): Explanation {
  const where = line === undefined ? 'the files before this one use them all' : `they run out on line ${line}`;
  return {
    reason: 'cut',
    line,
    why: `Codex sends ${withCommas(limit)} bytes of project instructions in all, root first, and ${where}.`,
    remedy: 'Shorten the files, or raise project_doc_max_bytes in config.toml.',
    cause: setting?.place,
  };
}

/** Spends one budget of raw bytes on `origins`, in order. A blank file costs nothing. */
function withinLimit(fs: FileSystem, config: Config, origins: readonly Origin[]): Loaded[] {
  const setting = settingAt(config.files, 'project_doc_max_bytes');
  const limit = Number(setting?.value ?? DEFAULT_LIMIT);
  let left = limit;
  return origins.flatMap((origin) => {
    const bytes = fs.read(origin.file);
    if (isFailure(bytes) || decodeAsHost(bytes).text.trim() === '') return [];
    if (left === 0) return [lost(origin, cut(limit, setting, undefined))];
    if (bytes.length <= left) {
      left -= bytes.length;
      return [loadWithoutImports(fs, origin, NO_IMPORTS)];
    }
    const kept = decodeAsHost(bytes.subarray(0, left));
    const rest = bytes.toString('utf8', left);
    const line = splitLines(kept.text).length + Number(/^\r?\n/.test(rest) && !/[\r\n]$/.test(kept.text));
    if (kept.text.trim() !== '') left = 0;
    const sent = { ...sentWhole(origin, kept), omitted: unexpandedImports(fs, origin, kept, NO_IMPORTS) };
    return rest.trim() === '' ? [sent] : [sent, lost(origin, cut(limit, setting, line))];
  });
}

/** One file from each folder, from the root down to the start folder. */
export function loadProjectFiles(fs: FileSystem, config: Config): Loaded {
  const { winners, rest, fatal } = find(fs, config);
  const dropAll = (explanation: Explanation): Loaded =>
    joined([...winners.map((origin) => lost(origin, explanation)), ...rest]);
  if (config.trust.level === 'untrusted') {
    const why = 'The folder is marked untrusted, so Codex sends no project instructions.';
    return dropAll({
      reason: 'untrusted',
      why,
      remedy: 'Change trust_level, if you trust it.',
      cause: config.trust.place,
    });
  }
  if (fatal) {
    const name = path.basename(fatal.file);
    const why = `Codex drops every project file when it cannot read one, and it cannot read another ${name}.`;
    return dropAll({
      reason: 'unreadable',
      why,
      remedy: 'Mend or remove that file.',
      cause: { file: fatal.file, line: 1 },
    });
  }
  return joined([...withinLimit(fs, config, winners), ...rest]);
}
