import path from 'node:path';
import { splitFrontMatter } from '../../markdown/front-matter.ts';
import { tryGit } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { gitRootOf } from '../../system/repository.ts';
import { peekText, splitLines } from '../../system/text.ts';
import { memoize } from '../../system/values.ts';

export interface Dated {
  /** Milliseconds since 1970. */
  time: number;
  from: 'front matter' | 'git' | 'file time';
}

const DATE_KEYS = ['updated', 'modified', 'last_updated', 'date', 'created'];

/** An ISO date, with or without a time. One without a zone is read as UTC, so that every machine agrees. */
export function parseDate(written: string): number | undefined {
  const [, day, clock = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/.exec(written.trim()) ?? [];
  const time = Date.parse(`${day}T${clock}${zone}`);
  return day === undefined || Number.isNaN(time) ? undefined : time;
}

// Read by line, because front matter that an agent wrote is often not valid YAML.
function frontMatterTime(text: string): number | undefined {
  const yaml = splitFrontMatter(text).yaml ?? '';
  return DATE_KEYS.map((key) => {
    const written = new RegExp(`^[ \\t]*${key}: *["']?([^"'#\\r\\n]*)`, 'm').exec(yaml)?.[1];
    return written === undefined ? undefined : parseDate(written);
  }).find((time) => time !== undefined);
}

/** The last commit's time says nothing about a file that has changed since. */
function commitTime({ fs, env }: Machine, file: string, text: string): number | undefined {
  const place = { cwd: path.dirname(file), env };
  const name = `./${path.basename(file)}`;
  if (gitRootOf(fs, place.cwd) === undefined) return undefined;
  const committed = tryGit(place, ['cat-file', 'blob', `HEAD:${name}`])?.replace(/^\uFEFF/, '');
  if (committed === undefined || splitLines(committed).join('\n') !== splitLines(text).join('\n')) return undefined;
  const seconds = Number(tryGit(place, ['--literal-pathspecs', 'log', '-1', '--format=%at', '--', name]));
  return seconds > 0 ? seconds * 1000 : undefined;
}

function readDate(machine: Machine, file: string): Dated | undefined {
  const { fs } = machine;
  const text = peekText(fs, file);
  if (text === undefined) return undefined;
  const stated = frontMatterTime(text);
  if (stated !== undefined) return { time: stated, from: 'front matter' };
  const committed = commitTime(machine, fs.realPath(file) ?? file, text);
  if (committed !== undefined) return { time: committed, from: 'git' };
  const modified = fs.stat(file)?.modifiedMs;
  // Files written by one checkout or copy differ by moments, which must not settle a conflict.
  return modified === undefined ? undefined : { time: Math.floor(modified / 1000) * 1000, from: 'file time' };
}

// By the file's bytes as read: a frozen machine hands out the same buffer each time, and a live one never does.
const known = new WeakMap<object, (file: string) => Dated | undefined>();

/** From front matter, else git, else the file's own time. */
export function dateOf(machine: Machine, file: string): Dated | undefined {
  const bytes = machine.fs.read(file);
  const read = known.get(bytes) ?? memoize((name: string) => readDate(machine, name));
  if (Buffer.isBuffer(bytes)) known.set(bytes, read);
  return read(file);
}
