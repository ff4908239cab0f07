import { HOSTS } from '../hosts/registry.ts';
import type { ProjectOptions } from '../stack/project.ts';
import { filesToRead, openProjectToView } from './open-project.ts';
import { type ExitCode, type Session, tell } from './session.ts';
import { showResolved, showText } from './show-text.ts';

export interface ShowOptions extends ProjectOptions {
  for?: string[];
  text?: boolean;
  resolved?: boolean;
  rules?: boolean;
  table?: boolean;
  all?: boolean;
}

export async function show(session: Session, options: ShowOptions): Promise<ExitCode> {
  const project = openProjectToView(session, options);
  const reading = filesToRead(session, options.for);
  const { hosts } = project;
  if (hosts.length > 1 && (options.text || options.resolved || options.rules)) {
    tell(session, `rulehold: This is for ${hosts[0].name}; --host picks another agent.`);
  }
  if (options.text) showText(session, project, reading);
  else if (options.resolved) await showResolved(session, project, reading);
  else if (options.rules) (await import('./show-rules.ts')).showRules(session, project, reading);
  else if (options.table)
    (await import('./show-stacks.ts')).showTable(session, project, options.host ? hosts : HOSTS, reading);
  else await (await import('./show-stacks.ts')).showStacks(session, project, reading, options.all ?? false);
  return 0;
}
