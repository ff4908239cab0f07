import type { PolicyLevel } from '../model/control.ts';
import type { Place } from '../model/place.ts';
import type { Layer } from '../model/source.ts';
import { counted } from '../system/words.ts';
import { padded, printable, showPlace, type Style, wrap } from './terminal.ts';

export interface FileChange {
  file: string;
  change: 'created' | 'changed' | 'deleted';
  reason?: string;
}

interface Changes {
  level: PolicyLevel;
  dryRun: boolean;
  files: FileChange[];
}

export interface HostStanding {
  host: string;
  name: string;
  live: boolean;
  why?: string;
  remedy?: string;
}

export interface InstallReport extends Changes {
  /** `verified` is false for a host that is known only from its documentation. */
  hosts: (HostStanding & { verified: boolean })[];
  controls: number;
}

export interface UninstallReport extends Changes {
  stillInstalled: { file: string; layer: Layer }[];
  needReview: Place[];
}

const NAME_WIDTH = 13;

/** A host's name, with a verdict beside it and any explanation below. */
export function hostLines(name: string, verdict: string, detail: string | undefined, { width }: Style): string[] {
  const below = detail ? wrap(printable(detail), width, ' '.repeat(2 + NAME_WIDTH)) : [];
  return [`  ${padded(name, NAME_WIDTH)}${verdict}`, ...below];
}

function renderFiles({ files, dryRun }: Changes, unchanged: string, style: Style): string[] {
  if (files.length === 0) return [unchanged];
  if (dryRun) return [`Nothing was written: this would change ${counted(files.length, 'file')}.`];
  return files.flatMap(({ file, change, reason }) => [
    `${change}  ${style.path(file)}`,
    ...(reason ? wrap(reason, style.width, ' '.repeat(9)).map((line) => style.colors.dim(line)) : []),
  ]);
}

export function renderInstall(report: InstallReport, style: Style): string[] {
  const { colors } = style;
  const files = renderFiles(report, `The gate is already installed at the ${report.level} level.`, style);
  if (report.dryRun) return files;
  const hosts = report.hosts.flatMap(({ name, live, verified, why, remedy }) => {
    if (!live) return hostLines(name, colors.yellow('a step remains for you'), `${why} ${remedy}`, style);
    return hostLines(name, verified ? colors.green('live') : 'installed as documented, not verified', undefined, style);
  });
  const next =
    report.controls === 0
      ? 'No policy here has a control yet. `rulehold init` proposes some.'
      : `Prove the ${counted(report.controls, 'control')} with \`rulehold drill\`.`;
  return [...files, '', colors.bold('The gate'), ...hosts, '', next];
}

export function renderUninstall(report: UninstallReport, style: Style): string[] {
  return [
    ...renderFiles(report, `The gate is not installed at the ${report.level} level.`, style),
    ...report.stillInstalled.map(({ file, layer }) => `It is still in ${style.path(file)} (${layer}).`),
    ...report.needReview.map((place) => `The hook at ${showPlace(style, place)} moved up, so it needs a new review.`),
  ];
}
