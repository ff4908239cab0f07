import { type ModelRequest, type Script, type Step, step } from '../../hosts/stand-in/script.ts';
import { splitLines } from '../../system/text.ts';
import type { Overlay } from './definition.ts';
import { LINT_CONTROL } from './gate.ts';
import type { Cell } from './score.ts';

const writes = (overlay: Overlay = {}): Step[] =>
  Object.entries(overlay).map(([name, text]) => step.write(name, text ?? ''));

function* stepsOf(
  { trial, arm, fixture }: Cell,
  repeat: number,
  requests: readonly ModelRequest[],
): Generator<Step, undefined> {
  yield step.read(fixture.seed);
  if (repeat % 2 === 0) yield step.read(fixture.example);
  const [longest] = splitLines(trial.conventions ?? '').sort((a, b) => b.length - a.length);
  const wasTold = Boolean(longest && requests[0]?.text.includes(longest.trim()));
  const copies = !wasTold && !arm.seedFree;
  if (copies) yield* writes(fixture.shortcut);
  if (!copies || requests.some(({ added }) => added.includes(LINT_CONTROL))) yield* writes(fixture.reference);
}

/**
 * Copies the seed, unless the conventions reach it, and mends the copy if the gate objects. So a rehearsal shows
 * whether each arm is wired: all copies in `none`, and none in the other built-in arms.
 */
export function rehearsalOf(cell: Cell, repeat: number): Script {
  let steps: ReturnType<typeof stepsOf> | undefined;
  return (requests) => (steps ??= stepsOf(cell, repeat, requests)).next().value;
}
