import path from 'node:path';
import type { Survey } from '../../stack/survey.ts';
import { parseJson } from '../../system/structured.ts';
import { nearestName } from '../../system/suggest.ts';
import { peekText } from '../../system/text.ts';
import { isRecord, uniqueBy, valueAt } from '../../system/values.ts';
import type { Check, Problem } from '../check.ts';
import { teamProseOf } from './evidence.ts';
import { pathsNamed } from './file-index.ts';

// Yarn and Bun also run installed programs by name, and pnpm does without `run`. No program has a colon in its name.
const SCRIPT_CALL =
  /(?:^\s*(?:\$ )?|`|&& )((?:npm|pnpm) run |(?:pnpm|yarn|bun) (?:run )?(?=[\w-]+:\w))(\w[\w:.-]{0,80})(?=[`\s]|$)/g;
const NEED_NOT_EXIST = /\b(?:not|no|never|don't|avoid|instead|removed|if|e\.g|example)\b|--if-present/i;
const PLACEHOLDER = /^(?:script|command|name|task|foo|x+)(?:-name)?$|^[A-Z_]+$|[:.-]$/;

/** The scripts of every package. Undefined if there is none, or if one manifest cannot be read. */
function scriptsOf(survey: Survey): Set<string> | undefined {
  const manifests = pathsNamed(survey, 'package.json').map(
    (file) => parseJson(peekText(survey.machine.fs, path.join(survey.root, file)) ?? '').value,
  );
  if (manifests.length === 0 || !manifests.every(isRecord)) return undefined;
  return new Set(
    manifests
      .map((manifest) => valueAt(manifest, 'scripts'))
      .filter(isRecord)
      .flatMap(Object.keys),
  );
}

const MANIFEST = { 'repo/package.json': '{ "scripts": { "test:unit": "vitest" } }\n' };

export const packageScriptMissing: Check = {
  id: 'package-script-missing',
  severity: 'warning',
  summary: 'A rule names a package script that no `package.json` has.',
  explanation:
    'The model is told to run a command that fails. A script of any package in the repository counts as present. ' +
    '`npm run X` and `pnpm run X` are checked, and for Yarn, Bun and bare `pnpm` only names with a colon, since ' +
    'those also run installed programs.',
  bad: { files: { ...MANIFEST, 'repo/AGENTS.md': '- Run `npm run test:units` before each commit.\n' } },
  good: { files: { ...MANIFEST, 'repo/AGENTS.md': '- Run `npm run test:unit` before each commit.\n' } },
  run(survey) {
    const calls = teamProseOf(survey).flatMap(({ file, lines }) =>
      lines
        .filter(({ text }) => /npm|yarn|bun/.test(text) && !NEED_NOT_EXIST.test(text))
        .flatMap(({ line, text }) =>
          Array.from(text.matchAll(SCRIPT_CALL), ([, runner = '', script = '']) => ({ file, line, runner, script })),
        ),
    );
    const scripts = calls.length > 0 ? scriptsOf(survey) : undefined;
    if (!scripts) return [];
    const known = [...scripts];
    const missing = calls.filter(({ script }) => !scripts.has(script) && !PLACEHOLDER.test(script));
    return uniqueBy(missing, ({ file, script }) => `${file}\0${script}`).map(
      ({ file, line, runner, script }): Problem => {
        const nearest = nearestName(script, known);
        return {
          message: `\`${runner}${script}\` fails: no package.json has a script "${script}".`,
          remedy:
            nearest === undefined
              ? 'Correct the command, or remove the rule.'
              : `Did you mean \`${runner}${nearest}\`?`,
          locations: [{ file, line }],
        };
      },
    );
  },
};
