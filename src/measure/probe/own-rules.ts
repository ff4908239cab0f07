import type { Host } from '../../hosts/host.ts';
import { rulesOf } from '../../markdown/rules.ts';
import type { Place } from '../../model/place.ts';
import { type Source, textOf } from '../../model/source.ts';
import type { Project } from '../../stack/project.ts';
import { resolveStack } from '../../stack/resolve.ts';
import { RuleholdError } from '../../system/errors.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { readText } from '../../system/text.ts';
import { groupBy } from '../../system/values.ts';
import { startingCommit } from '../../workspace/checkout.ts';
import type { Choice, LayerFile, ProbeDesign } from './design.ts';
import { linesOf } from './rule-text.ts';

export interface RulesRequest extends Pick<ProbeDesign, 'prompt' | 'padding' | 'control'> {
  /** Several rules are taken to be rivals on one subject. */
  rules: (Place & { detect: string })[];
}

function placeInRun({ machine, root }: Project, host: Host, { file, layer, kind }: Source): LayerFile['goes'] {
  if (layer === 'managed') return 'in-place';
  if (kind === 'injected' || kind === 'memory' || kind === 'setting' || kind === 'prompt') return 'added';
  if (file === host.loader.userFile(machine)) return 'personal';
  if (isInside(root, file)) return 'checkout';
  return layer === 'user' && machine.home !== undefined && isInside(machine.home, file) ? 'home' : 'added';
}

/** Files are taken as they are on disk now, so that an edit can be measured before it is committed. */
function layerFiles(project: Project, host: Host, sources: readonly Source[]): LayerFile[] {
  return Array.from(
    groupBy(sources, ({ file }) => file),
    ([file, runs]) => {
      const goes = placeInRun(project, host, runs[0]);
      const text =
        goes === 'added' || runs[0].kind === 'setting'
          ? runs.map(textOf).join('\n')
          : (readText(project.machine.fs, file) ?? '');
      return { layer: runs[0].layer, file: project.showPath(file), text, goes };
    },
  );
}

function choiceAt(
  project: Project,
  host: Host,
  sources: readonly Source[],
  { file, line, detect }: RulesRequest['rules'][number],
): Choice {
  const text = readText(project.machine.fs, file);
  if (text === undefined)
    throw new RuleholdError('There is no such file.', {
      file,
      remedy: '`rulehold why WORDS` gives the place of a rule.',
    });
  const rule = rulesOf(sources).find((one) => one.file === file && one.line <= line && line <= one.endLine);
  if (!rule) {
    const isSent = sources.some((source) => source.file === file);
    throw new RuleholdError(
      isSent
        ? `No rule that ${host.name} is sent stands on this line.`
        : `${host.name} is not sent this file, so there is nothing to measure.`,
      {
        file,
        line,
        remedy: isSent
          ? '`rulehold show --rules` lists the rules.'
          : '`rulehold show` says why. For the text of a runner, pass --context.',
      },
    );
  }
  const shown = project.showPath(file);
  return {
    label: `${shown}:${rule.line}`,
    file: shown,
    rule: linesOf(text)
      .slice(rule.line - 1, rule.endLine)
      .join('\n'),
    detect,
  };
}

/** A probe of the user's own rules, among all the text that they are sent with, at the repository's last commit. */
export function rulesDesign(
  project: Project,
  host: Host,
  { rules, prompt, padding, control }: RulesRequest,
): ProbeDesign {
  const { machine, root } = project;
  const commit = startingCommit(root, machine.env);
  const { sent, waiting } = resolveStack(project, host);
  const named = waiting.filter((source) => rules.some(({ file }) => file === source.file));
  const sources = [...sent, ...named].filter(({ kind }) => kind !== 'description');
  const choices = rules.map((rule) => choiceAt(project, host, sources, rule));
  if (new Set(choices.map(({ label }) => label)).size < choices.length) {
    throw new RuleholdError('--from names one rule twice.', { remedy: 'Name each rule once.' });
  }
  const files = layerFiles(project, host, sources);
  const fixed = files.find(({ file, goes }) => goes === 'in-place' && choices.some((choice) => choice.file === file));
  if (fixed && (control || padding > 0)) {
    throw new RuleholdError(`${fixed.file} is managed, so a run cannot change it.`, {
      remedy: 'Leave out --control and --padding.',
    });
  }
  const name = choices.length === 1 ? 'Rule' : 'Conflict';
  const startIn = relativePosix(root, machine.cwd);
  return { kind: 'rules', prompt, files, subjects: [{ name, choices }], padding, control, commit, startIn };
}
