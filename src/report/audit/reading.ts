import type { Reading } from '../../audit/results.ts';
import { counted, listed, withCommas } from '../../system/words.ts';
import type { Style } from '../terminal.ts';
import { paragraph } from './parts.ts';

const sizeOf = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${withCommas(Math.round(bytes / 1e6))} MB`;

export const renderReadSoFar = (bytes: number, total: number): string =>
  `Reading transcripts: ${Math.floor((100 * bytes) / Math.max(total, 1))}% of ${sizeOf(total)}`;

export function renderHeading({ sessions, bytes, hosts }: Reading, style: Style): string[] {
  if (sessions === 0)
    return paragraph(
      `Found no session of ${listed(
        hosts.map(({ name }) => name),
        'or',
      )} to read.`,
      style,
    );
  const used = hosts.filter((host) => host.sessions > 0);
  const names = used.map((host) => (used.length > 1 ? `${host.name} (${withCommas(host.sessions)})` : host.name));
  return paragraph(`Read ${counted(sessions, 'session')} of ${listed(names)}: ${sizeOf(bytes)}.`, style);
}

/** What was not read, and what the transcripts cannot show. */
export function renderGaps({ hosts, skippedHosts, skippedLines, leftOut, problems }: Reading, style: Style): string[] {
  const lines = [
    skippedLines.cut > 0 ? counted(skippedLines.cut, 'cut line') : [],
    skippedLines.unknown > 0 ? `${counted(skippedLines.unknown, 'line')} of an unknown kind` : [],
    skippedLines.tooLong > 0 ? `${counted(skippedLines.tooLong, 'line')} over 8 MiB` : [],
  ].flat();
  const others = [
    leftOut.elsewhere > 0 ? `${counted(leftOut.elsewhere, 'session')} of other folders` : [],
    leftOut.folderGone > 0 ? `${counted(leftOut.folderGone, 'session')} whose folder is gone` : [],
  ].flat();
  const sentences = [
    others.length > 0 ? `Left out ${listed(others)}. --all takes them in.` : [],
    lines.length > 0 ? `Skipped ${listed(lines)}.` : [],
    problems.map(({ file, why }) => `${style.path(file)}: ${why}`),
    hosts
      .filter(({ sessions, blindSpots }) => sessions > 0 && blindSpots.length > 0)
      .map(({ name, blindSpots }) => `${name}'s transcripts do not show: ${blindSpots.join('; ')}.`),
    skippedHosts.length > 0
      ? `Skipped ${listed(skippedHosts.map(({ name }) => name))}, whose transcripts rulehold cannot read.`
      : [],
  ].flat();
  return sentences.flatMap((sentence) => paragraph(sentence, style, '', '  ')).map(style.colors.dim);
}
