import type { Effects } from '../shell/effects.ts';
import { commandPattern } from '../shell/matching.ts';
import { programName } from '../shell/programs/index.ts';
import { shown } from '../shell/unknown.ts';
import { shortened } from '../system/words.ts';
import type { Gate } from './gate.ts';
import { byWayOf, type Grounds, type Objection, objection } from './objections.ts';

// A reason names the program alone: text for an agent never holds a command that it must not run.
function groundsFor(subject: string, { runs, gaps }: Effects): Grounds | undefined {
  const pattern = commandPattern(subject);
  const results = runs.map(pattern.matches);
  const sure = runs[results.indexOf(true)];
  if (sure)
    return {
      subject,
      reason: `This call uses \`${programName(sure.program)}\` in a forbidden way${byWayOf(sure.via)}. None of it was run.`,
    };

  const possible = runs[results.indexOf(undefined)];
  if (possible) {
    const name = shortened(shown(programName(possible.program)), 40);
    const what = name.includes('…') ? 'The name of a program' : `An argument of \`${name}\``;
    return {
      subject,
      isDoubt: true,
      reason: `${what}${byWayOf(possible.via)} is only known once the call runs, and could make a forbidden command.`,
    };
  }
  const gap = gaps.find(pattern.couldBeIn);
  return (
    gap && { subject, isDoubt: true, reason: `${gap.why}${byWayOf(gap.via)}, so it could hold a forbidden command.` }
  );
}

export function commandObjections(gate: Gate, effects: Effects): Objection[] {
  return gate.controls.flatMap((control) => {
    if (control.guard.kind !== 'command') return [];
    const found = control.guard.commands.flatMap((command) => groundsFor(command, effects) ?? []);
    const grounds = found.find(({ isDoubt }) => !isDoubt) ?? found[0];
    return grounds ? [objection(gate, control, grounds)] : [];
  });
}
