// A wrapped hook stays where it is, behind a test that ends it at once whenever the gate will run it instead. Without
// rulehold, a policy, a gate or trust, the test fails, and the host runs the hook as it always did.
import path from 'node:path';
import { LAUNCHER_FOLDER } from '../../hosts/hooks/launcher.ts';
import { protocolFor } from '../../hosts/protocols.ts';
import type { Hook, Moment } from '../../model/hook.ts';
import type { Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { peekText } from '../../system/text.ts';

export const WRAPPED_MOMENTS: readonly Moment[] = ['stop', 'session-start', 'prompt'];

const MARK = 'rulehold wrapped --host';

export const guardFor = (host: string, id: string): string =>
  `PATH="$HOME/${LAUNCHER_FOLDER}:$PATH" ${MARK} ${host} --id ${id} </dev/null >/dev/null 2>&1 && exit 0; `;

/** Finds a guard in a command, and in the text of a file that escapes its quotes. */
export const GUARD =
  /PATH=\\?"[^"\n]{1,2000}" rulehold wrapped --host \w+ --id (\w+) <\/dev\/null >\/dev\/null 2>&1 && exit 0; /;

export const wrapIdOf = ({ action }: Hook): string | undefined => GUARD.exec(action)?.[1];

export const unguarded = (hook: Hook): Hook => ({ ...hook, action: hook.action.replace(GUARD, '') });

/** A quick look, so that a session without wrapped hooks never loads the means to find them. */
export function mayHaveWrapped(host: string, machine: Machine): boolean {
  const { fs, cwd } = machine;
  const places = protocolFor(host).settingsPaths(machine, [cwd, projectRootOf(machine)]);
  const files = places.flatMap((place) => [place, ...fs.list(place).map(({ name }) => path.join(place, name))]);
  return files.some((file) => peekText(fs, file)?.includes(MARK));
}
