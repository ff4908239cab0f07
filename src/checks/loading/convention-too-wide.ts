import path from 'node:path';
import { rulesOf } from '../../markdown/rules.ts';
import type { Rule } from '../../model/rule.ts';
import type { Survey } from '../../stack/survey.ts';
import { foldersUpFrom, relativePosix } from '../../system/paths.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import type { Check } from '../check.ts';
import { hostIdsOf, isTeamProse, realPathOf, rootStacksOf } from './evidence.ts';
import { byName } from './file-index.ts';
import { isOrder } from './rule-texts.ts';

const MANIFESTS = [
  'package.json',
  'pyproject.toml',
  'go.mod',
  'Cargo.toml',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'composer.json',
  'Gemfile',
];
const MAY_HOLD_A_MANIFEST = new RegExp(MANIFESTS.join('|'));
const FEWEST_RULES = 2;
const SCOPE_OPENING = /^(?:in|for|under|within|inside) (?:the )?(\S+)/i;

/** From the root. One package alone is the whole repository, however it is laid out. */
function packagesOf({ files }: Survey): Set<string> {
  const paths = byName(files.filter((file) => MAY_HOLD_A_MANIFEST.test(file)));
  const folders = new Set(MANIFESTS.flatMap((name) => paths.get(name) ?? []).map((file) => path.posix.dirname(file)));
  folders.delete('.');
  return folders.size < 2 ? new Set() : folders;
}

/** A bare word such as "docs" may be just a word, so a package must be written as a path or as code. */
function packagesNamedIn(text: string, packages: ReadonlySet<string>): string[] {
  const words = text.split(/[\s(),:*]+/).filter((word) => /[`/]/.test(word));
  return words.map((word) => word.replaceAll('`', '').replace(/^\.\/|\/$/g, '')).filter((word) => packages.has(word));
}

function packageOf(
  { root }: Survey,
  { file, headings, leadIns, text }: Rule,
  packages: ReadonlySet<string>,
): string | undefined {
  const holder = foldersUpFrom(path.dirname(file), root)
    .map((folder) => relativePosix(root, folder))
    .find((folder) => packages.has(folder));
  const openings = [...leadIns, text].map((part) => SCOPE_OPENING.exec(part)?.[1] ?? '');
  const named = new Set([...headings, ...openings].flatMap((part) => packagesNamedIn(part, packages)));
  return holder ?? (named.size === 1 ? [...named][0] : undefined);
}

const PACKAGES = { 'repo/apps/web/package.json': '{}\n', 'repo/apps/api/package.json': '{}\n' };
const CONVENTIONS = '- Use function components.\n- Never use inline styles.\n';

export const conventionTooWide: Check = {
  id: 'convention-too-wide',
  severity: 'note',
  summary: 'Rules for one package are sent in every session.',
  explanation:
    'They then stand beside the rules of every other package. A package is a folder with a manifest. Rules belong to ' +
    'it if their heading names its path, if they open with "In `path`", or if the root imports them from inside it.',
  bad: { files: { ...PACKAGES, 'repo/AGENTS.md': `## apps/web\n\n${CONVENTIONS}` } },
  good: { files: { ...PACKAGES, 'repo/apps/web/AGENTS.md': CONVENTIONS } },
  run(survey) {
    const packages = packagesOf(survey);
    if (packages.size === 0) return [];
    const found = [...rootStacksOf(survey)].flatMap(([host, { sent }]) =>
      rulesOf(sent.filter((source) => source.trigger.when === 'start' && isTeamProse(survey, source))).flatMap(
        (rule) => {
          const folder = packageOf(survey, rule, packages);
          return folder !== undefined && isOrder(rule) ? [{ host, rule, folder }] : [];
        },
      ),
    );
    const groups = groupBy(found, ({ rule, folder }) => `${realPathOf(survey, rule.file)}\0${folder}`);
    return [...groups.values()].flatMap((group) => {
      const [{ host, rule, folder }] = group;
      const count = uniqueBy(group, (entry) => entry.rule.line).length;
      if (count < FEWEST_RULES) return [];
      return {
        message: `${survey.showPath(rule.file)} has ${counted(count, 'rule')} for ${folder} alone, sent in every session.`,
        remedy: `Have them load from ${folder}/${path.basename(host.loader.fileNames[0])} only.`,
        locations: [{ file: rule.file, line: rule.line, endLine: rule.endLine }],
        hosts: hostIdsOf(group),
      };
    });
  },
};
