import path from 'node:path';
import { rulesOf } from '../../markdown/rules.ts';
import type { Rule } from '../../model/rule.ts';
import type { Survey } from '../../stack/survey.ts';
import { folderGovernedBy } from '../../stack/views.ts';
import { isGitIgnored } from '../../system/git-ignored.ts';
import { isInside } from '../../system/paths.ts';
import { uniqueBy } from '../../system/values.ts';
import type { Check, Problem } from '../check.ts';
import { fileLinesOf } from '../file-lines.ts';
import { teamProseOf } from './evidence.ts';
import { likelyMeant, pathsNamed } from './file-index.ts';

const CODE_OR_LINK = /`([^`]{1,200})`|\]\(([^\s()]{1,200})\)/g;
const PLAIN_PATH = /^[\w.][\w.@-]*(?:\/[\w.@-]+)*\/?$/;
const PLACEHOLDER =
  /(?:^|[/_.-])(?:foo|bar|baz|x{1,3}|my|your|example|name|new|some|path|feature|N+|YYYY\w*)(?:[/_.-]|$)|\.\.\.|(?:^|\/)(?:[Mm]y|Your)[A-Z]|Name\b|Xxx|XX|\.local\./;
// A rule may name a path as an example, as something to make, or as something that must not exist.
const NEED_NOT_EXIST =
  /\b(?:e\.g\.|(?:for instance|examples?|such as|like|creat\w+|generat\w+|add|new|writes?|written|sav(?:e|es|ed)|outputs?|produces?|emits?|not|no|never|don't|avoid|instead|removed|deleted|renamed|moved|old|former\w*|legacy|deprecated|if|optional\w*|ignored|gitignored|planned|future|will|would|upstream|runtime|repo|repository)\b)|例|如|创建|生成/i;

interface Reference {
  rule: Rule;
  written: string;
  /** Where it should be. */
  file: string;
}

const mayNameAPath = ({ text }: Rule): boolean => text.includes('/') || text.includes('](');

function pathsIn({ text }: Rule): { written: string; isLink: boolean }[] {
  return Array.from(text.matchAll(CODE_OR_LINK)).flatMap(([, code, link]) => {
    const written = (code ?? link ?? '').replace(/(?:#.*|:\d+(?:-\d+)?)$/, '');
    const namesAFile = /\.[a-z]\w{0,5}$|\/$/.test(written) && (link !== undefined || /\/./.test(written));
    return PLAIN_PATH.test(written) && namesAFile && !PLACEHOLDER.test(written)
      ? [{ written, isLink: link !== undefined }]
      : [];
  });
}

/** Undefined if the path exists from any folder that its author may have had in mind, or may be another project's. */
function missingFileOf(survey: Survey, rule: Rule, written: string, isLink: boolean): string | undefined {
  const {
    machine: { fs },
    root,
  } = survey;
  const bases = [path.dirname(rule.file), folderGovernedBy(root, rule.file), root];
  const candidates = bases.map((base) => path.resolve(base, written));
  if (candidates.some((file) => fs.stat(file)) || candidates.some((file) => isGitIgnored(fs, root, file)))
    return undefined;
  if (isLink) return candidates.find((file) => isInside(root, file));
  const tail = `/${written.replace(/\/$/, '')}`;
  // A relative path in code may be an import from any file, and a hidden folder further down is made at run time.
  if (/^\.\.?\/|\/\./.test(written)) return undefined;
  if (pathsNamed(survey, path.posix.basename(tail)).some((file) => `/${file}`.endsWith(tail))) return undefined;
  const [top = ''] = written.split('/');
  const base = bases.find((folder) => fs.list(path.join(folder, top)).length > 0);
  return base && path.resolve(base, written);
}

function referencesIn(survey: Survey, rule: Rule): Reference[] {
  const paths = pathsIn(rule);
  if (paths.length === 0) return [];
  const prose = [rule.headings.at(-1), ...rule.leadIns, rule.text].join(' ').replace(CODE_OR_LINK, '');
  return paths.flatMap(({ written, isLink }) => {
    const file = isLink || !NEED_NOT_EXIST.test(prose) ? missingFileOf(survey, rule, written, isLink) : undefined;
    return file === undefined ? [] : [{ rule, written, file }];
  });
}

export const pathMissing: Check = {
  id: 'path-missing',
  severity: 'warning',
  summary: 'A rule names a path that does not exist.',
  explanation:
    'The model is sent to a file that was moved or removed. Only links and paths in backticks count, and such a path ' +
    'must start in a folder that exists. Left alone are placeholders, git-ignored paths, paths that fit any folder of ' +
    'the repository, and sentences that give an example, or speak of making, removing or avoiding something.',
  bad: { files: { 'repo/AGENTS.md': '- Put queries in `src/db/queries.ts`.\n', 'repo/src/store/queries.ts': '' } },
  good: { files: { 'repo/AGENTS.md': '- Put queries in `src/store/queries.ts`.\n', 'repo/src/store/queries.ts': '' } },
  run(survey) {
    const linesOf = fileLinesOf(survey.machine.fs);
    const references = rulesOf(teamProseOf(survey))
      .filter(mayNameAPath)
      .flatMap((rule) => referencesIn(survey, rule));
    return uniqueBy(references, ({ rule, file }) => `${rule.file}\0${file}`).map(({ rule, written, file }): Problem => {
      const offset = linesOf(rule.file)
        .slice(rule.line - 1, rule.endLine)
        .findIndex((text) => text.includes(written));
      const meant = likelyMeant(survey, file);
      return {
        message: `\`${written}\` does not exist.`,
        remedy:
          meant === undefined ? 'Correct the path, or remove the rule.' : `Did you mean \`${survey.showPath(meant)}\`?`,
        locations: [{ file: rule.file, line: rule.line + Math.max(0, offset) }],
      };
    });
  },
};
