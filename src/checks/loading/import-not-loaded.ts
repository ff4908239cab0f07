import path from 'node:path';
import type { Fix } from '../../model/finding.ts';
import type { Place } from '../../model/place.ts';
import type { Survey } from '../../stack/survey.ts';
import { isGitIgnored } from '../../system/git-ignored.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';
import { type FileLines, fileLinesOf } from '../file-lines.ts';
import {
  hostIdsOf,
  hostNamesOf,
  type Loss,
  lossesOf,
  realPathOf,
  type Some,
  sourcesByHost,
  teamHostsOf,
} from './evidence.ts';
import { likelyMeant } from './file-index.ts';

type DeadImport = Loss & { cause: Place; written: string };

const isDeadImport = (loss: Loss): loss is DeadImport =>
  loss.cause !== undefined &&
  loss.written !== undefined &&
  (loss.reason.startsWith('import-') || loss.reason === 'untrusted' || loss.reason === 'outside-start');

/** A shared file may import a personal one that only some people have. */
function isOptional({ machine, root }: Survey, { file, cause }: DeadImport): boolean {
  if (machine.fs.stat(file) || !isInside(root, cause.file)) return false;
  const isInHome = file.startsWith('~') || (!isInside(root, file) && isInside(machine.home ?? root, file));
  return isInHome || file.endsWith('.local.md') || isGitIgnored(machine.fs, root, file);
}

/** Lost at the root, or, for a file that only a start in its own folder loads, wherever that happens. */
const isLostAnyway = ({ root }: Survey, { folders, reason, cause }: DeadImport): boolean =>
  folders.has(root) || (reason !== 'outside-start' && folders.has(path.dirname(cause.file)));

const asImport = ({ cause }: DeadImport, target: string): string =>
  `@${relativePosix(path.dirname(cause.file), target)}`;

/** Only where the line is nothing but the import, and the file that it names is beyond doubt. */
function fixFor({ machine }: Survey, dead: DeadImport, line: string, meant: string | undefined): Fix | undefined {
  const { cause, written, file } = dead;
  if (line !== written) return undefined;
  const afterKeyword = /^@(?:import|include) +["']?([\w.~/-]+)["']?$/.exec(written)?.[1];
  if (afterKeyword !== undefined && machine.fs.stat(file)?.kind === 'file') {
    return { ...cause, from: written, to: `@${afterKeyword}` };
  }
  if (meant?.toLowerCase() !== file.toLowerCase()) return undefined;
  return { ...cause, from: written, to: written.replace(path.basename(file), () => path.basename(meant)) };
}

function problemOf(survey: Survey, group: Some<DeadImport>, linesOf: FileLines): Problem {
  const dead = group.find(({ reason }) => reason !== 'import-refused') ?? group[0];
  const { cause, written, file, why } = dead;
  const isAbsent = !survey.machine.fs.stat(file) && !file.includes('*');
  const meant = isAbsent ? likelyMeant(survey, file) : undefined;
  const line = linesOf(cause.file)[cause.line - 1]?.trim() ?? '';
  const fix = fixFor(survey, dead, line, meant);
  // In a sentence, a path that exists still tells the model where to look.
  const isPointer = !isAbsent && dead.reason === 'import-refused' && !line.replace(/^[-*+] +/, '').startsWith(written);
  const arrivesAnyway = sourcesByHost(survey)
    .get(dead.host)
    ?.some((source) => source.file === meant);
  return {
    message: `\`${written}\` loads nothing in ${hostNamesOf(group)}. ${why}`,
    remedy:
      meant === undefined ? (dead.remedy ?? 'Correct or remove it.') : `Did you mean \`${asImport(dead, meant)}\`?`,
    locations: [cause],
    hosts: hostIdsOf(group),
    ...((isPointer || arrivesAnyway) && { severity: 'note' }),
    ...(fix && { fix }),
  };
}

/** Several imports of one file that fail for one reason have one remedy. */
function merged([first, ...others]: Some<{ problem: Problem }>): Problem {
  const { problem } = first;
  if (others.length === 0) return problem;
  return {
    ...problem,
    message: problem.message.replace('` loads nothing', `\` and ${counted(others.length, 'more import')} load nothing`),
    locations: [problem.locations[0], ...others.map((other) => other.problem.locations[0])],
  };
}

export const importNotLoaded: Check = {
  id: 'import-not-loaded',
  severity: 'warning',
  summary: 'An `@path` import loads nothing.',
  explanation:
    'Hosts skip a dead import without a word, so its rules are never sent. The path may be wrong, the form may be one ' +
    'that the host does not read (`@import ./x`), or the host may refuse the file. People, npm scopes and decorators ' +
    'are not taken for imports, and a missing personal or git-ignored file is taken as optional. A path that exists ' +
    'and stands in a sentence is only a note, because the model may open it. `--fix` drops an `import` keyword and ' +
    'corrects letter case.',
  bad: { files: { 'repo/CLAUDE.md': '@import ./docs/style.md\n', 'repo/docs/style.md': '- Indent with tabs.\n' } },
  good: { files: { 'repo/CLAUDE.md': '@./docs/style.md\n', 'repo/docs/style.md': '- Indent with tabs.\n' } },
  run(survey) {
    const linesOf = fileLinesOf(survey.machine.fs);
    const team = new Set(teamHostsOf(survey));
    const dead = lossesOf(survey)
      .filter(isDeadImport)
      .filter(
        (loss) => team.has(loss.host) || !isInside(survey.root, loss.cause.file) || loss.reason !== 'import-refused',
      )
      .filter((loss) => isLostAnyway(survey, loss) && !isOptional(survey, loss))
      .map((loss) => ({ ...loss, cause: { ...loss.cause, file: realPathOf(survey, loss.cause.file) } }));
    const byImport = groupBy(dead, ({ cause, file }) => [cause.file, cause.line, path.basename(file)].join('\0'));
    const found = Array.from(byImport.values(), (group) => ({ problem: problemOf(survey, group, linesOf), group }));
    const byRemedy = groupBy(found, ({ problem, group }) => {
      const reasons = uniqueBy(group, ({ why }) => why).map(({ why }) => why);
      const isOwnFault = group.some(({ reason }) => reason === 'import-missing' || reason === 'import-malformed');
      return isOwnFault ? problem : [group[0].cause.file, problem.severity, problem.remedy, reasons].join('\0');
    });
    return Array.from(byRemedy.values(), merged);
  },
};
