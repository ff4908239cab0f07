import type { Policy } from '../model/policy.ts';
import { loadPolicy } from '../policy/load.ts';
import { parsePolicy } from '../policy/parse.ts';
import { printable } from '../report/terminal.ts';
import { openProject, type Project, type ProjectOptions } from '../stack/project.ts';
import { describeError, RuleholdError } from '../system/errors.ts';
import { type Machine, resolvePath } from '../system/machine.ts';
import { type Session, tell } from './session.ts';

/** For commands that only look: a broken policy is named and set aside, since what a host sends does not depend on it. */
export function openProjectToView(session: Session, options: ProjectOptions): Project {
  const policyIfWhole = (machine: Machine): Policy => {
    try {
      return loadPolicy(machine);
    } catch (error) {
      if (!(error instanceof RuleholdError)) throw error;
      tell(session, printable(`rulehold: The policy is left out. ${describeError(error, session.showPath)}`));
      return parsePolicy([]);
    }
  };
  return openProject(session.machine, options, policyIfWhole);
}

/** The files of `--for`, as absolute paths. */
export function filesToRead(session: Session, written: readonly string[] = []): string[] {
  const { machine } = session;
  return written.map((name) => {
    const file = resolvePath(machine, machine.cwd, name);
    const kind = machine.fs.stat(file)?.kind;
    const state = kind === undefined ? 'does not exist' : 'is not a file';
    if (kind !== 'file')
      tell(session, `rulehold: ${session.style.path(file)} ${state}, and some agents add nothing for such a read.`);
    return file;
  });
}
