import path from 'node:path';
import type { Layer, Surprise, Trigger } from '../../model/source.ts';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { stringsOf } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import { sentField } from '../loading/descriptions.ts';
import { type Fields, fieldsOf, splitPatterns } from '../loading/fields.ts';
import { atStart, lost, nothing, onReadBelow } from '../loading/loaded.ts';
import { loadWithoutImports } from '../loading/mentions.ts';
import { patternMatcher } from '../loading/patterns.ts';
import { remembered } from '../loading/remember.ts';
import { failed, readAsHost } from '../loading/text.ts';
import { filesBelow } from '../loading/walk.ts';

/** A `*.instructions.md` or a file of `.claude/rules`. */
export interface Modular {
  file: string;
  loaded: Loaded;
  /** Absent if it is unscoped. */
  scope?: { matches: (file: string) => boolean; description: Loaded };
}

export interface Owner {
  /** Patterns start here, wherever their file is. */
  root: string;
  layer: Layer;
  /** The folder that a read must reach first. Absent for a file that is found at the start. */
  readBelow?: string;
}

const NO_IMPORTS = {
  why: 'Copilot CLI expands no imports in instruction and rule files.',
  remedy: 'Import it from AGENTS.md or .github/copilot-instructions.md.',
};

/** Empty if the file applies everywhere. */
function patternsOf({ values }: Fields): string[] {
  const written = values['applyTo'] ?? values['paths'];
  const patterns = typeof written === 'string' ? splitPatterns(written) : stringsOf(written).map((item) => item.trim());
  return patterns.length === 1 && /^(?:\*|\*\*|\*\*\/\*|)$/.test(patterns[0] ?? '') ? [] : patterns;
}

/** Each pattern stands alone, so `!x` adds all but x and takes nothing away. */
function matchesOne(written: string, relative: string): boolean {
  // The host opens braces that hold one choice, and its `x/**` does not match a file named x.
  const pattern = written
    .replace(/^!?(?:\.\/)?/, '')
    .replace(/\{([^{},]*)\}/g, '$1')
    .replace(/\/\*\*$/, '/**/*');
  const matches = patternMatcher(pattern)(pattern.includes('/') ? relative : path.posix.basename(relative));
  return matches !== written.startsWith('!');
}

function surprisesIn({ values, form, lineOf }: Fields, patterns: readonly string[]): Surprise[] {
  const line = lineOf('applyTo' in values ? 'applyTo' : 'paths');
  if (patterns.length > 0) {
    return patterns.flatMap((pattern): Surprise[] => {
      if (pattern.startsWith('!')) {
        return [
          { kind: 'misread', line, why: `"${pattern}" excludes nothing: it adds every file that it does not name.` },
        ];
      }
      const why = `"${pattern}" matches no file, because it starts or ends with a slash.`;
      return /^\/|\/$/.test(pattern) ? [{ kind: 'misread', line, why }] : [];
    });
  }
  if (form === 'invalid' && (values['applyTo'] ?? values['paths']) === '') {
    return [
      { kind: 'scope-ignored', line, why: 'The front matter is not valid YAML, so the file is sent for every task.' },
    ];
  }
  const key = Object.keys(values).find((name) => /^(?:globs?|apply[_-]?to)$/i.test(name) && name !== 'applyTo');
  if (key === undefined || 'applyTo' in values || 'paths' in values) return [];
  const why = `Copilot CLI scopes by "applyTo" or "paths", not "${key}", so the file is sent for every task.`;
  return [{ kind: 'scope-ignored', line: lineOf(key), why }];
}

function readModular(fs: FileSystem, file: string, { root, layer, readBelow }: Owner): Modular {
  const origin = atStart(file, layer, 'rules');
  const content = readAsHost(fs, file);
  if (isFailure(content)) return { file, loaded: failed(origin, content) };
  const fields = fieldsOf(content, file);
  if (stringsOf(fields.values['excludeAgent']).some((agent) => agent === 'coding-agent' || agent === 'cloud-agent')) {
    const cause = { file, line: fields.lineOf('excludeAgent') };
    return {
      file,
      loaded: lost(origin, { reason: 'excluded', why: 'Its excludeAgent also covers Copilot CLI.', cause }),
    };
  }
  const patterns = patternsOf(fields);
  const surprises = surprisesIn(fields, patterns);
  const sentOn = (trigger: Trigger): Loaded => {
    const { sources, omitted } = loadWithoutImports(fs, { ...origin, trigger }, NO_IMPORTS);
    return { sources: surprises.length === 0 ? sources : sources.map((source) => ({ ...source, surprises })), omitted };
  };
  if (patterns.length === 0) return { file, loaded: sentOn(readBelow ? onReadBelow(readBelow) : origin.trigger) };
  const matches = (read: string): boolean =>
    isInside(root, read) && patterns.some((pattern) => matchesOne(pattern, relativePosix(root, read)));
  return {
    file,
    loaded: sentOn({ when: 'read', folder: readBelow ?? root, patterns, matches }),
    scope: { matches, description: readBelow ? nothing() : sentField({ origin, content, fields }) },
  };
}

export const INSTRUCTIONS_SUFFIX = /\.instructions\.md$/i;

export const instructionsBelow = remembered((fs: FileSystem, folder: string, owner: Owner): readonly Modular[] =>
  filesBelow(fs, folder, {})
    .filter((file) => INSTRUCTIONS_SUFFIX.test(file))
    .map((file) => readModular(fs, file, owner)),
);

/** Those of `folder`'s own .github/instructions and .claude/rules. */
export const modularFilesOf = remembered((fs: FileSystem, folder: string, owner: Owner): readonly Modular[] => [
  ...instructionsBelow(fs, path.join(folder, '.github', 'instructions'), owner),
  ...filesBelow(fs, path.join(folder, '.claude', 'rules'), {})
    .filter((file) => /\.md$/i.test(file))
    .map((file) => readModular(fs, file, owner)),
]);
