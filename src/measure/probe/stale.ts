import { versionOnDisk } from '../../hosts/headless/executable.ts';
import { HOSTS } from '../../hosts/registry.ts';
import type { Project } from '../../stack/project.ts';
import { resolvePath } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { listed } from '../../system/words.ts';
import { hashOfText, type Measurement } from './record.ts';
import { lineOfRule } from './rule-text.ts';

export const FRESH_DAYS = 90;
const DAY_MS = 86_400_000;

/** Only the repository's files are compared: a personal file differs from one teammate to the next. */
function textChanges({ machine, root }: Project, { kind, rules, files }: Measurement): string[] {
  const shared = (kind === 'rules' ? files : []).filter(({ file }) => isInside(root, resolvePath(machine, root, file)));
  return shared.flatMap(({ file, hash }) => {
    const text = peekText(machine.fs, resolvePath(machine, root, file));
    const isGone = rules.some((rule) => rule.file === file && lineOfRule(text ?? '', rule.rule) === undefined);
    if (isGone) return `the rule is no longer in ${file}`;
    return text === undefined || hashOfText(text) === hash ? [] : `${file} has changed`;
  });
}

/** Why a measurement may no longer hold; nothing if it is fresh. It starts no program. */
export function reasonsToDoubt(project: Project, measurement: Measurement, now = Date.now()): string[] {
  const { agent, hostVersions, date } = measurement;
  const host = HOSTS.find(({ id }) => id === agent.host);
  const installed = host?.driver && !project.repoOnly ? versionOnDisk(project.machine, host.driver) : undefined;
  const isOtherVersion = installed !== undefined && hostVersions.length > 0 && !hostVersions.includes(installed);
  return [
    ...textChanges(project, measurement),
    ...(isOtherVersion
      ? [`it was made with ${host?.name} ${listed(hostVersions)}, and ${installed} is installed`]
      : []),
    ...(now - Date.parse(date) > FRESH_DAYS * DAY_MS ? [`it is over ${FRESH_DAYS} days old`] : []),
  ];
}
