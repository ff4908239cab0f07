import { createHash } from 'node:crypto';
import path from 'node:path';
import type { Finding } from '../model/finding.ts';
import type { Project } from '../stack/project.ts';
import { type FileEdit, planEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { disk } from '../system/file-system.ts';
import { refuseNewerFormat } from '../system/stored-format.ts';
import { parseJson } from '../system/structured.ts';
import { readText } from '../system/text.ts';
import { stringAt, valueAt } from '../system/values.ts';
import { fileLinesOf } from './file-lines.ts';

const FORMAT_VERSION = 1;
const REWRITE = 'Run `rulehold check --update-baseline` to write it anew.';

const baselineFileOf = ({ root }: Project): string => path.join(root, '.rulehold-baseline.json');

/**
 * Identifies a finding by its check and by the text at its places. So it survives lines that move, other line ends
 * and reworded messages, and comes back when the rule itself is edited.
 */
export function fingerprinter({ machine, showPath }: Project): (finding: Finding) => string {
  const linesOf = fileLinesOf(machine.fs);
  return ({ check, locations }) => {
    const places = locations.map(({ file, line }) => `${showPath(file)}\0${linesOf(file)[line - 1]?.trim() ?? ''}`);
    return createHash('sha256')
      .update([check, ...places.sort()].join('\n'))
      .digest('hex')
      .slice(0, 16);
  };
}

interface Entry {
  file?: string;
  check?: string;
  fingerprint: string;
}

function readEntries(project: Project): Entry[] {
  const file = baselineFileOf(project);
  const text = readText(project.machine.fs, file);
  if (text === undefined) return [];
  const { value, fault } = parseJson(text);
  if (fault) throw new RuleholdError(`It is not JSON: ${fault.what}.`, { file, line: fault.line, remedy: REWRITE });
  const [version, findings] = [valueAt(value, 'version'), valueAt(value, 'findings')];
  refuseNewerFormat(value, FORMAT_VERSION, { file });
  if (version !== FORMAT_VERSION || !Array.isArray(findings)) {
    throw new RuleholdError('It is not a baseline.', { file, remedy: REWRITE });
  }
  return findings.flatMap((entry): Entry[] => {
    const fingerprint = stringAt(entry, 'fingerprint');
    return fingerprint ? [{ file: stringAt(entry, 'file'), check: stringAt(entry, 'check'), fingerprint }] : [];
  });
}

export interface AgainstBaseline {
  findings: Finding[];
  /** How many findings the baseline hides. */
  baselined: number;
  /** How many of its entries no longer occur. */
  mended: number;
}

/** Each entry hides one finding, so a second copy of an old fault is new. */
export function subtractBaseline(project: Project, all: Finding[]): AgainstBaseline {
  const entries = readEntries(project);
  if (entries.length === 0) return { findings: all, baselined: 0, mended: 0 };
  const left = new Map<string, number>();
  for (const { fingerprint } of entries) left.set(fingerprint, (left.get(fingerprint) ?? 0) + 1);
  const fingerprintOf = fingerprinter(project);
  const findings = all.filter((finding) => {
    const fingerprint = fingerprintOf(finding);
    const count = left.get(fingerprint) ?? 0;
    left.set(fingerprint, count - 1);
    return count <= 0;
  });
  const baselined = all.length - findings.length;
  return { findings, baselined, mended: entries.length - baselined };
}

/**
 * The baseline holds no text of any rule, so that committing it gives away nothing from a personal file. A partial
 * run cannot tell a mended finding from one that it did not look for, so it only adds.
 */
export function planBaseline(
  project: Project,
  findings: Finding[],
  isPartial: boolean,
): { edit: FileEdit; size: number } {
  const fingerprintOf = fingerprinter(project);
  const added = (isPartial ? subtractBaseline(project, findings).findings : findings).map((finding): Entry => ({
    file: project.showPath(finding.locations[0].file),
    check: finding.check,
    fingerprint: fingerprintOf(finding),
  }));
  const entries = [...(isPartial ? readEntries(project) : []), ...added];
  const lines = entries.map((entry) => `\n    ${JSON.stringify(entry)}`).sort();
  const file = baselineFileOf(project);
  const edit = planEdit(disk, file, (before = '') => {
    refuseNewerFormat(parseJson(before).value, FORMAT_VERSION, { file });
    return `{\n  "version": ${FORMAT_VERSION},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
  });
  return { edit, size: entries.length };
}
