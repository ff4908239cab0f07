import path from 'node:path';
import { hostById } from '../hosts/registry.ts';
import type { Policy } from '../model/policy.ts';
import type { Rule } from '../model/rule.ts';
import type { PageData } from '../page/data.ts';
import { loadPolicy } from '../policy/load.ts';
import { openProject, type Project, type ProjectOptions } from '../stack/project.ts';
import { type Survey, surveyOf } from '../stack/survey.ts';
import { VERSION } from '../system/installation.ts';
import { displayPath, type Machine } from '../system/machine.ts';
import { isInside } from '../system/paths.ts';
import { projectRootOf } from '../system/repository.ts';
import { memoize } from '../system/values.ts';
import { controlsOf, openHandOffs, recentDecisions, speechOf } from './activity.ts';
import { newCatalogue } from './catalogue.ts';
import { attemptInto } from './notices.ts';
import { probesOf } from './probes.ts';
import { startsOf } from './starts.ts';
import { trialsOf } from './trials.ts';
import { verdictsOf } from './verdicts.ts';

export interface SnapshotOptions extends ProjectOptions {
  /** The file that the page opens on, as an absolute path. */
  reading?: string;
  /** Only the start folder, and no checks: enough for the page to open while the rest is worked out. */
  isDraft?: boolean;
}

/** The repository at one moment. */
export interface Snapshot {
  data: PageData;
  survey: Survey;
  /** The rules of `data.rules`, with their real paths. */
  rules: readonly Rule[];
}

const NO_POLICY: Policy = { files: [], controls: [], severities: {} };

/** `host` comes first and the others stay. A page for others to read names no folder outside the repository. */
function forThePage(project: Project, host: string | undefined): Project {
  const { root, repoOnly, showPath } = project;
  const first = host === undefined ? project.hosts[0] : hostById(host);
  const isPrivate = (file: string) => repoOnly && path.isAbsolute(file) && !isInside(root, file);
  return {
    ...project,
    hosts: [first, ...project.hosts.filter((other) => other !== first)],
    showPath: memoize((file) => (isPrivate(file) ? `…/${path.basename(file)}` : showPath(file))),
  };
}

export function takeSnapshot(
  machine: Machine,
  { host, reading, isDraft = false, ...options }: SnapshotOptions,
): Snapshot {
  const notices = new Set<string>();
  const attempt = attemptInto(notices, (file) => displayPath(machine, projectRootOf(machine), file));
  const policyOf = (seen: Machine) => attempt('The policy is left out.', () => loadPolicy(seen)) ?? NO_POLICY;
  const project = forThePage(openProject(machine, options, policyOf), host);
  const survey = isDraft ? { ...project, stacks: [], views: [] } : surveyOf(project);
  const { root, repoOnly, showPath } = survey;
  const catalogue = newCatalogue(survey);
  const starts = startsOf(survey, catalogue, { reading, isDraft });
  const speech = speechOf(survey, catalogue);
  const verdicts = verdictsOf(survey, catalogue, isDraft, attempt);
  const personal = <Item>(loss: string, read: (from: Survey) => Item[]) =>
    (repoOnly ? [] : attempt(loss, () => read(survey))) ?? [];
  const data: PageData = {
    name: path.basename(root),
    version: VERSION,
    repoOnly,
    isDraft,
    opening: { start: showPath(machine.cwd), file: reading === undefined ? '' : showPath(reading) },
    ...starts,
    ...verdicts,
    ...catalogue.tables,
    speech,
    measurements: [
      ...(attempt('The probes are left out.', () => probesOf(survey)) ?? []),
      ...personal('The trials are left out.', trialsOf),
    ],
    controls: controlsOf(survey),
    decisions: personal('The decision log is left out.', recentDecisions),
    handOffs: personal('The ledger is left out.', openHandOffs),
    notices: [...notices],
  };
  return { data, survey, rules: catalogue.originals };
}

/** What the page holds that a clone of the repository would not, in words. */
export function personalParts({ data, rules, survey: { root, machine } }: Snapshot): string[] {
  const { sources, omissions, setups, decisions, handOffs, measurements } = data;
  const settings = setups.flatMap(({ hooks, permissions }) => [...hooks, ...permissions]);
  const layers = new Set<string>([...sources, ...omissions, ...settings].map(({ layer }) => layer));
  // An import or a link can bring a personal file into a layer of the repository.
  const hasStranger = rules.some(
    ({ file, layer }) =>
      layer !== 'managed' && layer !== 'memory' && !isInside(root, machine.fs.realPath(file) ?? file),
  );
  return [
    (layers.has('user') || layers.has('local') || hasStranger) && 'personal files',
    layers.has('memory') && 'memory notes',
    layers.has('managed') && 'managed files',
    decisions.length > 0 && "the gate's decisions",
    handOffs.length > 0 && 'hand-offs',
    measurements.some(({ kind }) => kind === 'trial') && 'your trials',
  ].filter((part) => part !== false);
}
