import { planInit } from '../policy/init/plan.ts';
import type { PresetName } from '../policy/init/presets.ts';
import { renderNextSteps, renderProposals } from '../report/order/init.ts';
import { openProject } from '../stack/project.ts';
import { surveyOf } from '../stack/survey.ts';
import { type EditOptions, type ExitCode, offerEdits, print, report, type Session } from './session.ts';

export interface InitOptions extends EditOptions {
  preset?: PresetName;
  host?: string;
}

export async function init(session: Session, options: InitOptions): Promise<ExitCode> {
  const { machine, root, files, views, hosts } = surveyOf(openProject(session.machine, options));
  const sourcesOf = (chosen: typeof views) =>
    chosen.flatMap(({ sources }) => sources).filter(({ layer }) => layer !== 'injected');
  const atStart = sourcesOf(views.filter(({ cwd, reading }) => cwd === root && reading === undefined));
  const input = { machine, root, files, atStart, anywhere: sourcesOf(views), usualFile: hosts[0].loader.fileNames[0] };
  const plan = planInit(input, options.preset);

  if (session.format === 'text') print(session, renderProposals(plan, session.style));
  const written = await offerEdits(session, [plan.edit], options);
  const controls = plan.added.map(({ control, rule }) => ({
    ...control,
    rule: rule && { file: rule.file, line: rule.line, text: rule.text },
  }));
  report(session, { file: plan.edit.file, written, controls, notes: plan.notes }, (style) =>
    renderNextSteps(plan, { written, hasPreset: options.preset !== undefined }, style),
  );
  return 0;
}
