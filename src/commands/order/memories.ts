import { memoryConflicts } from '../../policy/order/memories.ts';
import { planMemoryLog } from '../../policy/order/memory-log.ts';
import { renderMemoryConflict } from '../../report/order/rulings.ts';
import { wrap } from '../../report/terminal.ts';
import { openProject, type ProjectOptions } from '../../stack/project.ts';
import { resolveStack } from '../../stack/resolve.ts';
import { counted } from '../../system/words.ts';
import { type EditOptions, type ExitCode, offerEdits, report, type Session } from '../session.ts';

export interface MemoriesOptions extends ProjectOptions, EditOptions {
  log?: boolean;
}

export async function memories(session: Session, options: MemoriesOptions): Promise<ExitCode> {
  const project = openProject(session.machine, options);
  const stacks = project.hosts.map((host) => resolveStack(project, host));
  const conflicts = memoryConflicts(project, stacks);
  if (options.log && (await offerEdits(session, [planMemoryLog(project, conflicts)], options))) {
    return memories(session, { ...options, log: false });
  }
  const open = conflicts.filter(({ logged }) => !logged);
  const closing = [
    conflicts.length === 0 ? 'No two memories were found to disagree.' : `${counted(conflicts.length, 'conflict')}.`,
    open.some(({ decided }) => decided) && 'Pass --log to record the decided ones that are not logged yet.',
    open.some(({ decided }) => !decided) && 'The newer memory applies only in a tier with newestWins: true.',
  ];
  report(session, { conflicts }, (style) => [
    ...conflicts.flatMap((conflict) => renderMemoryConflict(conflict, style)),
    ...wrap(closing.filter(Boolean).join(' '), style.width),
  ]);
  return open.length === 0 ? 0 : 1;
}
