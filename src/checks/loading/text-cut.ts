import type { Survey } from '../../stack/survey.ts';
import { groupBy } from '../../system/values.ts';
import { withCommas } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';
import { hostIdsOf, listedInShort, type Loss, lossesOf, type Some, topOf } from './evidence.ts';

function problemOf({ machine, root, showPath }: Survey, group: Some<Loss>): Problem {
  const [first, ...others] = group;
  const { file, line, why, remedy, folders } = first;
  const size = `${withCommas(machine.fs.stat(file)?.size ?? 0)} bytes`;
  const files = listedInShort(group.map((loss) => showPath(loss.file)));
  const what =
    line === undefined
      ? `${files} ${others.length > 0 ? 'are' : `(${size}) is`} not sent`
      : `${files} (${size}) is cut at line ${line}`;
  const where =
    folders.has(root) || others.length > 0
      ? ''
      : ` in a session started in ${listedInShort([...folders].map(showPath))}`;
  return {
    message: `${what}${where}. ${why}`,
    remedy: remedy ?? 'Shorten it.',
    locations: [topOf(first), ...others.slice(0, 2).map(topOf)],
    hosts: hostIdsOf(group),
  };
}

export const textCut: Check = {
  id: 'text-cut',
  severity: 'warning',
  summary: 'Text lies past a host’s size limit, and is not sent.',
  explanation:
    'The finding gives the first lost line. Only a limit at which a host really cuts counts: a long file that is ' +
    'sent whole is not reported.',
  bad: {
    files: {
      'repo/AGENTS.md': '- Indent with tabs.\n- Never push to main.\n',
      'home/.codex/config.toml': 'project_doc_max_bytes = 20\n',
    },
  },
  good: {
    files: {
      'repo/AGENTS.md': '- Indent with tabs.\n- Never push to main.\n',
      'home/.codex/config.toml': 'project_doc_max_bytes = 65536\n',
    },
  },
  run(survey) {
    const cuts = lossesOf(survey).filter(({ reason }) => reason === 'cut');
    // Files that are lost whole once a shared budget is spent have one cause.
    const byCause = groupBy(cuts, ({ host, file, line, why }) => `${host.id}\0${line === undefined ? why : file}`);
    return Array.from(byCause.values(), (group) => problemOf(survey, group));
  },
};
