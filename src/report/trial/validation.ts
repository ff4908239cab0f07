import type { Validation } from '../../measure/trial/validate.ts';
import { counted, listed } from '../../system/words.ts';
import { padded, printableLine, type Style, widthOf, wrap } from '../terminal.ts';

/** One fixture, as soon as it is done. `names` are those of all, for the alignment. */
export function renderValidation(
  { fixture, valid, checks }: Validation,
  names: readonly string[],
  style: Style,
): string[] {
  const { colors, width } = style;
  const failed = checks.filter(({ passed }) => !passed);
  const name = padded(fixture, Math.max(...names.map(widthOf)));
  return [
    `${valid ? colors.green('ok  ') : colors.red('FAIL')}  ${name}  ${checks.length - failed.length} of ${checks.length} checks`,
    ...failed.flatMap(({ check, claim, why = '' }) => [
      `      ${colors.bold(`Failed: ${claim}`)} ${colors.dim(`(${check})`)}`,
      ...wrap(printableLine(why), width, ' '.repeat(8)),
    ]),
  ];
}

export function renderValidationSummary(all: readonly Validation[], { width }: Style): string[] {
  const invalid = all.filter(({ valid }) => !valid).length;
  const untested = all.filter(({ hasTest }) => !hasTest).map(({ fixture }) => fixture);
  const sentences = [
    ...(untested.length > 0
      ? [
          `A run that does only part of the task can count as clean where a fixture has no \`test\`: ${listed(untested)}.`,
        ]
      : []),
    invalid > 0
      ? `${invalid} of ${counted(all.length, 'fixture')} cannot be run yet.`
      : `${counted(all.length, 'fixture is', 'fixtures are')} valid. Rehearse for free: rulehold trial run --dry-run --runs 1`,
  ];
  return ['', ...sentences.flatMap((sentence) => wrap(sentence, width))];
}
