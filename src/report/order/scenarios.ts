import { remedyFor, type ScenarioResult } from '../../policy/order/scenarios.ts';
import { counted } from '../../system/words.ts';
import { printableLine, showPlace, type Style, wrap } from '../terminal.ts';

function scenarioLines(result: ScenarioResult, style: Style): string[] {
  const { colors, width } = style;
  const { name, passed, expected, actual, why } = result;
  const indent = ' '.repeat(6);
  const title = wrap(
    printableLine(name),
    width,
    passed ? `${colors.green('pass')}  ` : `${colors.red('FAIL')}  `,
    indent,
  );
  if (passed) return title;
  const detail = `${showPlace(style, result)}: expected ${expected}, but got ${actual} (${why}).`;
  return [
    ...title,
    ...wrap(printableLine(detail), width, indent),
    ...wrap(`${colors.green('→')} ${remedyFor(result)}`, width, indent, `${indent}  `),
  ];
}

export function renderScenarios(results: readonly ScenarioResult[], style: Style): string[] {
  const passed = results.filter((result) => result.passed).length;
  return [
    ...results.flatMap((result) => scenarioLines(result, style)),
    '',
    `${passed} of ${counted(results.length, 'scenario')} passed.`,
  ];
}
