import { shellWord } from '../hosts/hooks/launcher.ts';
import { layOutSample, planScaffold, requireEmpty, sampleFiles } from '../measure/trial/scaffold.ts';
import { printableLine } from '../report/terminal.ts';
import { changesSomething } from '../system/edits.ts';
import { resolvePath } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { counted } from '../system/words.ts';
import { type EditOptions, type ExitCode, offerEdits, report, type Session } from './session.ts';

export interface TrialInitOptions extends EditOptions {
  sample?: string;
}

function initSample(session: Session, given: string, dryRun = false): void {
  const { machine } = session;
  const folder = resolvePath(machine, machine.cwd, given);
  requireEmpty(machine, folder);
  const files = Object.keys(sampleFiles(machine));
  const hasPackages = !dryRun && layOutSample(machine, folder);
  report(session, { written: !dryRun, folder, files, hasPackages }, (style) => {
    if (dryRun) return [`It would write these in ${style.path(folder)}:`, ...files.map((name) => `  ${name}`)];
    return [
      `The sample is in ${style.path(folder)}: ${counted(files.length, 'file')}, with the fixtures in trials/. Next:`,
      '',
      `  cd ${printableLine(shellWord(given))}${hasPackages ? '' : ' && npm install'}`,
      '  rulehold trial validate',
      '  rulehold trial run --dry-run --runs 1',
    ];
  });
}

async function initOwn(session: Session, name: string, options: EditOptions): Promise<void> {
  const edits = planScaffold(session.machine, projectRootOf(session.machine), name).filter(changesSomething);
  const written = await offerEdits(session, edits, options);
  const files = edits.map(({ file }) => session.showPath(file));
  report(session, { written, files }, () =>
    written
      ? [`Fill in ${files.join(' and ')}, then run:`, '', `  rulehold trial validate ${name}`]
      : ['Nothing was written.'],
  );
}

export async function trialInit(session: Session, name: string, options: TrialInitOptions): Promise<ExitCode> {
  if (options.sample === undefined) await initOwn(session, name, options);
  else initSample(session, options.sample, options.dryRun);
  return 0;
}
