import type { Place } from '../model/place.ts';
import { RuleholdError } from '../system/errors.ts';
import { resolvePath, systemPath } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import type { Session } from './session.ts';

/** Reads `FILE:LINE`. Reports show paths from the root, so that is tried after the start folder. */
export function parsePlace({ machine }: Session, written: string): Place {
  const [, name, line] = /^(.+):([1-9]\d*)$/.exec(written) ?? [];
  if (name === undefined)
    throw new RuleholdError(`"${written}" is not FILE:LINE.`, {
      remedy: 'Write it as `rulehold why` shows it, such as docs/rules.md:12.',
    });
  const own = resolvePath(machine, machine.cwd, name);
  const candidates = [systemPath(machine, own), own, resolvePath(machine, projectRootOf(machine), name)];
  const file = candidates.find((candidate) => machine.fs.stat(candidate));
  if (file === undefined) throw new RuleholdError('There is no such file.', { file: own });
  return { file, line: Number(line) };
}
