import type { Omission, OmissionReason } from '../../model/omission.ts';
import { groupBy } from '../../system/values.ts';
import { clip, printable, printableLine, showPlace, type Style, wrap } from '../terminal.ts';
import { andMore, firstOf } from './section.ts';

/** In the order shown: the likeliest surprises first. */
export const OMISSION_LABELS: Record<OmissionReason, string> = {
  'settings-dropped': 'dropped',
  unreadable: 'unreadable',
  cut: 'cut',
  'import-malformed': 'bad import',
  'import-missing': 'dead import',
  'import-refused': 'no import',
  shadowed: 'shadowed',
  untrusted: 'untrusted',
  excluded: 'excluded',
  'never-read': 'never read',
  'outside-start': 'elsewhere',
  'on-request': 'on request',
  duplicate: 'duplicate',
};

const RANKS = Object.keys(OMISSION_LABELS);
const INDENT = ' '.repeat(2 + 'dead import'.length + 2);
const MOST_PLACES = 3;

function whatIsLost({ file, line, reason, cause, written }: Omission, style: Style): string {
  if (written !== undefined && cause) return `${showPlace(style, cause)}  ${printableLine(written)}`;
  if (line === undefined) return style.path(file);
  return reason === 'cut' ? `${style.path(file)}, from line ${line}` : showPlace(style, { file, line });
}

function renderGroup(group: [Omission, ...Omission[]], all: boolean, style: Style): string[] {
  const { colors, width } = style;
  const [{ reason, why, remedy, cause, written }] = group;
  const { shown, hidden } = firstOf(group, all ? Infinity : MOST_PLACES);
  const label = `  ${colors.yellow(OMISSION_LABELS[reason].padEnd(INDENT.length - 2))}`;
  const places = shown.map((omission, index) => {
    const lost = clip(
      whatIsLost(omission, style),
      width - INDENT.length,
      omission.written === undefined ? 'end' : 'start',
    );
    return (index === 0 ? label : INDENT) + lost;
  });
  const hasOneCause = cause && written === undefined && group.every((other) => other.cause?.file === cause.file);
  const explanation = [why, hasOneCause && `See ${showPlace(style, cause)}.`, remedy].filter(Boolean).join(' ');
  return [
    ...places,
    ...(hidden.length > 0 ? [`${INDENT}and ${hidden.length} more`] : []),
    ...wrap(printable(explanation), width, INDENT).map((line) => colors.dim(line)),
  ];
}

/** Files that are lost for the same reason share one explanation. */
export function renderOmissions(omitted: readonly Omission[], most: number, style: Style): string[] {
  const all = most === Infinity;
  const losses = omitted
    .filter(({ reason }) => all || reason !== 'duplicate')
    .sort((a, b) => RANKS.indexOf(a.reason) - RANKS.indexOf(b.reason));
  const { shown, hidden } = firstOf(
    [...groupBy(losses, ({ reason, why, remedy }) => [reason, why, remedy].join('\0')).values()],
    most,
  );
  return [...shown.flatMap((group) => renderGroup(group, all, style)), ...andMore(hidden.flat(), 'file', style)];
}
