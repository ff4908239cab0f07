import type { Difference, Verification } from '../measure/verify/verify.ts';
import { groupBy } from '../system/values.ts';
import { counted } from '../system/words.ts';
import { section } from './stack/section.ts';
import { clip, printableLine, showPlace, type Style, wrap } from './terminal.ts';

const TITLES: Record<Difference['kind'], string> = {
  'not-sent': 'Predicted, but not sent',
  'not-predicted': 'Sent, but not predicted',
  'out-of-order': 'Sent in another order',
};

function renderDifference(difference: Difference, style: Style): string[] {
  const { line, endLine, when, text } = difference;
  const place = `${showPlace(style, difference)}${endLine > line ? `-${endLine}` : ''}`;
  return [
    `  ${place}  ${style.colors.dim(when === 'start' ? 'at the start' : 'on reading')}`,
    `    ${clip(printableLine(text), style.width - 4)}`,
  ];
}

function verdictOf({ predicted, differences }: Verification, { colors }: Style): string {
  if (differences.length > 0) return colors.red(`${counted(differences.length, 'difference')} from \`show\``);
  if (predicted.files === 0) return `${colors.green('matches `show`')}: none of your text is sent`;
  return `${colors.green('matches `show`')}: ${counted(predicted.lines, 'line')} from ${counted(predicted.files, 'file')}`;
}

function renderHost(verification: Verification, style: Style): string[] {
  const { name, version, observedVersion, differences, unchecked } = verification;
  const byKind = [...groupBy(differences, ({ kind }) => kind)];
  const isNewer = differences.length > 0 && version !== observedVersion;
  const details = [
    ...byKind.flatMap(([kind, group]) =>
      section(
        TITLES[kind],
        '',
        group.flatMap((one) => renderDifference(one, style)),
        style,
      ),
    ),
    ...section(
      'Not checked',
      'a scratch copy loads these differently',
      unchecked.map(({ file }) => `  ${style.path(file)}`),
      style,
    ),
    ...(isNewer
      ? ['', ...wrap(`\`show\` follows version ${observedVersion}, so ${name} may have changed.`, style.width)]
      : []),
  ];
  return [
    `${style.colors.bold(`${name} ${version}`)}  ${verdictOf(verification, style)}`,
    ...details,
    ...(details.length > 0 ? [''] : []),
  ];
}

export function renderVerifications(verifications: readonly Verification[], style: Style): string[] {
  if (verifications.length === 0) return [];
  const lines = verifications.flatMap((verification) => renderHost(verification, style));
  const note = 'A scripted stand-in took the place of the model: this is what is sent, not what is followed.';
  return [
    ...lines,
    ...(lines.at(-1) === '' ? [] : ['']),
    ...wrap(note, style.width).map((line) => style.colors.dim(line)),
  ];
}
