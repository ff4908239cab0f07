import { HOSTS } from '../hosts/registry.ts';
import { type Source, textOf } from '../model/source.ts';
import { printable } from '../report/terminal.ts';
import type { Project, ProjectOptions } from '../stack/project.ts';
import { sentBy } from '../stack/resolve.ts';
import { filesToRead, openProjectToView } from './open-project.ts';
import { type ExitCode, report, type Session, tell } from './session.ts';

export interface ShowOptions extends ProjectOptions {
  for?: string[];
  text?: boolean;
  resolved?: boolean;
  rules?: boolean;
  table?: boolean;
  all?: boolean;
}

function showText(session: Session, { hosts: [host, ...others] }: Project, sources: readonly Source[]): void {
  if (others.length > 0) tell(session, `rulehold: This is the text for ${host.name}; --host picks another agent.`);
  const text = sources.map(textOf).join('\n\n');
  report(session, { host: host.id, text }, () => (text === '' ? [] : [printable(text)]));
}

export async function show(session: Session, options: ShowOptions): Promise<ExitCode> {
  const project = openProjectToView(session, options);
  const reading = filesToRead(session, options.for);
  if (options.text) {
    showText(session, project, sentBy(project, project.hosts[0], reading));
    return 0;
  }
  const { showStacks, showTable } = await import('./show-stacks.ts');
  if (options.table) showTable(session, project, options.host === undefined ? HOSTS : project.hosts, reading);
  else showStacks(session, project, reading, options.all ?? false);
  return 0;
}
