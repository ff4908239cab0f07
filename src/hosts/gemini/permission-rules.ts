import path from 'node:path';
import type { PermissionRule } from '../../model/hook.ts';
import type { Layer } from '../../model/source.ts';
import type { Machine } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { stringAt, stringsOf, valueAt } from '../../system/values.ts';
import { tomlSettings } from '../codex/toml.ts';
import { filesIn } from '../hooks/files.ts';
import { matchesCommandPattern, matchesWildcard } from '../hooks/matchers.ts';
import type { Matching } from '../hooks/subject.ts';
import { listAt } from '../json-values.ts';
import { type SettingsFile, settingsAt } from '../loading/settings-file.ts';
import { systemSettingsFileOf, userFolderOf } from './settings.ts';

/** `rule.rule` is a tool's name, with the start of a command in parentheses if it has one. */
function matching(rule: PermissionRule): Matching {
  const [, name = '', prefix] = /^([^(]*)(?:\((.*)\))?$/s.exec(rule.rule) ?? [];
  const starts = (words: string[]) => matchesCommandPattern(`${prefix} *`, words.join(' '));
  return { rule, covers: ({ tool, commands }) => matchesWildcard(name, tool) && (!prefix || commands.some(starts)) };
}

const EFFECTS: Record<string, PermissionRule['effect']> = { deny: 'deny', ask_user: 'ask' };

function policiesIn(machine: Machine, folder: string | undefined, layer: Layer): Matching[] {
  return filesIn(machine, folder && path.join(folder, 'policies'), /\.toml$/).flatMap((file) => {
    const { value, lineOf } = tomlSettings(peekText(machine.fs, file) ?? '');
    return listAt(value, 'rule').flatMap((written, index) => {
      const effect = EFFECTS[stringAt(written, 'decision') ?? ''] ?? 'allow';
      const place = { file, line: lineOf('rule', index), layer, effect };
      const tools = stringsOf(valueAt(written, 'toolName') ?? 'run_shell_command');
      const prefixes = stringsOf(valueAt(written, 'commandPrefix'));
      const pattern = stringAt(written, 'commandRegex') ?? stringAt(written, 'argsPattern');
      return tools.flatMap((tool): Matching[] => {
        // These are tried on the host's own JSON form of the arguments, which rulehold does not rebuild.
        if (pattern !== undefined) return [{ rule: { ...place, rule: `${tool}(/${pattern}/)` }, covers: () => false }];
        const rules = prefixes.length === 0 ? [tool] : prefixes.map((prefix) => `${tool}(${prefix.trim()})`);
        return rules.map((rule) => matching({ ...place, rule }));
      });
    });
  });
}

export function matchingRules(machine: Machine, files: readonly SettingsFile[]): Matching[] {
  const listed = (key: string, effect: PermissionRule['effect']) =>
    settingsAt(files, 'tools', key).flatMap(({ value, place, layer }) =>
      stringsOf(value).map((rule) => matching({ ...place, layer, effect, rule })),
    );
  return [
    ...listed('exclude', 'deny'),
    ...listed('allowed', 'allow'),
    ...policiesIn(machine, userFolderOf(machine), 'user'),
    ...policiesIn(machine, path.dirname(systemSettingsFileOf(machine)), 'managed'),
  ];
}
