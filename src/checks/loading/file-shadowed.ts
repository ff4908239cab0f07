import path from 'node:path';
import { HOSTS } from '../../hosts/registry.ts';
import type { Survey } from '../../stack/survey.ts';
import { isInside } from '../../system/paths.ts';
import { groupBy, sum, uniqueBy } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { counted } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';
import {
  isKeptForAHome,
  isPointedTo,
  listedInShort,
  type Loss,
  lossesOf,
  type Some,
  sourcesByHost,
  teamHostsOf,
  topOf,
} from './evidence.ts';
import { isCopiedFor, rulesInFile } from './rule-texts.ts';

type Shadowed = Loss & { unseen: number };

/** A host that falls back on another host's own file loses nothing that was written for it. */
function isAnotherHostsOwn({ file, host }: Loss): boolean {
  const owners = HOSTS.filter(({ loader }) => loader.fileNames[0] === path.basename(file));
  return owners.length === 1 && owners[0] !== host;
}

/** The instruction files that another file keeps from a host, with the number of rules that are lost. */
export const shadowedFilesOf = weakMemo((survey: Survey): Shadowed[] => {
  const team = new Set(teamHostsOf(survey));
  const described = new Set(
    [...sourcesByHost(survey).values()]
      .flat()
      .filter(({ kind }) => kind === 'description')
      .map(({ file }) => file),
  );
  const losses = lossesOf(survey).filter(
    (loss) =>
      loss.reason === 'shadowed' &&
      loss.line === undefined &&
      !described.has(loss.cause?.file ?? '') &&
      !isAnotherHostsOwn(loss) &&
      !isKeptForAHome(survey, loss.file) &&
      (team.has(loss.host) || !isInside(survey.root, loss.file) || loss.cause?.file.includes('.local.')),
  );
  return uniqueBy(losses, ({ host, file }) => `${host.id}\0${file}`)
    .map((loss) => ({
      ...loss,
      unseen: rulesInFile(survey, loss.file).filter((rule) => !isCopiedFor(survey, loss.host, rule)).length,
    }))
    .filter(({ unseen }) => unseen > 0);
});

function problemOf(survey: Survey, group: Some<Shadowed>): Problem {
  const [first] = group;
  const { host, cause, why, remedy } = first;
  const files = listedInShort(group.map(({ file }) => survey.showPath(file)));
  const rules = counted(sum(group.map(({ unseen }) => unseen)), 'rule');
  const culprit = cause ? ` by ${survey.showPath(cause.file)}` : '';
  const isKnown = group.every(({ file }) => isPointedTo(survey, host, file));
  const pointer = isKnown ? ' The model is told of the file, and may or may not open it.' : '';
  const lost = group.slice(0, 3).map((loss) => ({ ...topOf(loss), label: 'not sent' }));
  return {
    message: `${files} (${rules}) ${group.length === 1 ? 'is' : 'are'} hidden${culprit}. ${why}${pointer}`,
    remedy: remedy ?? 'Move the rules into the file that is read.',
    locations: cause ? [{ ...cause, label: 'takes its place' }, ...lost] : [topOf(first)],
    hosts: [host.id],
    ...((isKnown || cause?.file.includes('.override.')) && { severity: 'note' }),
  };
}

export const fileShadowed: Check = {
  id: 'file-shadowed',
  severity: 'warning',
  summary: 'One instruction file keeps a host from reading another.',
  explanation:
    'Several hosts take the first name that they find and skip the rest, so a personal CLAUDE.local.md switches off ' +
    'the team’s AGENTS.md. Nothing is reported if the same rules arrive another way. It is only a note if the winner ' +
    'is an override by name, or if text that is sent points to the lost file.',
  bad: { files: { 'repo/AGENTS.md': '- Never push to main.\n', 'repo/CLAUDE.local.md': '- Answer briefly.\n' } },
  good: {
    files: { 'repo/AGENTS.md': '- Never push to main.\n', 'repo/CLAUDE.local.md': '@AGENTS.md\n\n- Answer briefly.\n' },
  },
  run(survey) {
    const byCause = groupBy(shadowedFilesOf(survey), ({ host, cause }) => `${host.id}\0${cause?.file}`);
    return Array.from(byCause.values(), (group) => problemOf(survey, group));
  },
};
