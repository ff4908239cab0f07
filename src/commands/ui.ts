import { printable, wrap } from '../report/terminal.ts';
import type { ProjectOptions } from '../stack/project.ts';
import { writeAtomically } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { resolvePath } from '../system/machine.ts';
import { counted, listed } from '../system/words.ts';
import { pageHtml, pageJson } from '../ui/html.ts';
import { openBrowser } from '../ui/open-browser.ts';
import { servePage } from '../ui/server.ts';
import { personalParts, type SnapshotOptions, takeSnapshot } from '../ui/snapshot.ts';
import { filesToRead } from './open-project.ts';
import { type ExitCode, report, type Session, tell } from './session.ts';

export interface UiOptions extends ProjectOptions {
  for?: string;
  out?: string;
  port?: number;
  open: boolean;
}

function writePage(session: Session, options: SnapshotOptions, file: string): void {
  const snapshot = takeSnapshot(session.machine, options);
  const { data } = snapshot;
  writeAtomically(file, pageHtml(pageJson(data)));
  for (const notice of data.notices) tell(session, printable(`rulehold: ${notice}`));
  const personal = personalParts(snapshot);
  const rules = data.rules.filter(({ twin }) => twin === undefined).length;
  const warning = `It holds ${listed(personal)}. Before you share it, write it again with --repo-only.`;
  report(session, { file, rules, personal }, ({ path, width, colors }) => [
    `Wrote ${path(file)}, with ${counted(rules, 'rule')}.`,
    ...(personal.length > 0 ? wrap(warning, width).map(colors.yellow) : []),
  ]);
}

export async function ui(session: Session, options: UiOptions): Promise<ExitCode> {
  const { machine, streams } = session;
  const { host, context, repoOnly, out } = options;
  const [reading] = filesToRead(session, options.for === undefined ? [] : [options.for]);
  const wanted = { host, context, repoOnly, reading };
  if (out !== undefined) {
    if (!/\.html?$/i.test(out))
      throw new RuleholdError('--out takes the name of an HTML file.', { remedy: 'End it with .html.' });
    writePage(session, wanted, resolvePath(machine, machine.cwd, out));
    return 0;
  }
  const { url, closed } = await servePage(machine, wanted, options.port);
  report(session, { url }, ({ colors }) => [
    `The page is at ${colors.cyan(url)}`,
    colors.dim('It follows changes on disk, and edits a file only when you confirm a diff.'),
    colors.dim('Press Ctrl-C to stop.'),
  ]);
  if (options.open && streams.columns !== undefined) openBrowser(machine, url);
  await closed;
  return 0;
}
