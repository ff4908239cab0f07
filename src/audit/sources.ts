import type { Host } from '../hosts/host.ts';
import { filesNamed, type Transcripts } from '../hosts/transcript.ts';
import { codeOf, RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { uniqueBy } from '../system/values.ts';
import { listed } from '../system/words.ts';
import { linesOf } from './records.ts';

export interface Format {
  host: Host;
  transcripts: Transcripts;
}

export interface TranscriptFile extends Format {
  file: string;
  size: number;
}

const LINES_TO_TELL = 50;
const DEEPEST = 8;

export async function formatsOf(hosts: readonly Host[]): Promise<Format[]> {
  const formats = await Promise.all(hosts.map(async (host) => ({ host, transcripts: await host.transcripts?.() })));
  return formats.flatMap(({ host, transcripts }) => (transcripts ? { host, transcripts } : []));
}

function formatOf(file: string, formats: readonly Format[]): Format | undefined {
  let tried = 0;
  try {
    for (const line of linesOf(file)) {
      const format =
        typeof line === 'string' ? undefined : formats.find(({ transcripts }) => transcripts.recognises(line));
      if (format || ++tried === LINES_TO_TELL) return format;
    }
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    throw new RuleholdError(`It cannot be read (${codeOf(error)}).`, { file });
  }
  return undefined;
}

/** A folder stands for the transcripts under it. */
function named({ fs }: Machine, given: string, formats: readonly Format[]): (Format & { file: string })[] {
  const kind = fs.stat(given)?.kind;
  if (kind === undefined || kind === 'special') {
    const message = kind ? 'It is a pipe, socket or device.' : 'There is no such file.';
    throw new RuleholdError(message, { file: given, remedy: 'Name a transcript, or a folder of them.' });
  }
  const files = kind === 'folder' ? filesNamed(fs, given, /\.jsonl$/, DEEPEST) : [given];
  const found = files.flatMap((file) => {
    const format = fs.stat(file)?.kind === 'file' ? formatOf(file, formats) : undefined;
    return format ? { ...format, file } : [];
  });
  if (found.length > 0) return found;
  const hosts = listed(
    formats.map(({ host }) => host.name),
    'or',
  );
  throw new RuleholdError(`It ${kind === 'folder' ? 'holds' : 'is'} no transcript of ${hosts}.`, {
    file: given,
    remedy: "With no file named, rulehold looks in the agents' own folders.",
  });
}

/** Oldest first, so that a session comes before its forks. A file that was last written before `since` is left out. */
export function transcriptFiles(
  machine: Machine,
  formats: readonly Format[],
  given: readonly string[],
  since = -Infinity,
): TranscriptFile[] {
  const found =
    given.length > 0
      ? given.flatMap((file) => named(machine, file, formats))
      : formats.flatMap((format) => format.transcripts.files(machine).map((file) => ({ ...format, file })));
  const files = found.flatMap((one) => {
    const info = machine.fs.stat(one.file);
    return info?.kind === 'file' && info.modifiedMs >= since ? { ...one, ...info } : [];
  });
  return uniqueBy(files, ({ identity }) => identity).sort(
    (a, b) => a.modifiedMs - b.modifiedMs || (a.file < b.file ? -1 : 1),
  );
}
