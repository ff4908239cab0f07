import path from 'node:path';
import type { Layer, Surprise, Trigger } from '../../model/source.ts';
import { type FileSystem, isFailure } from '../../system/file-system.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { encodingOf } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import type { Loaded } from '../loader.ts';
import { sentField } from '../loading/descriptions.ts';
import { fieldsOf, splitPatterns } from '../loading/fields.ts';
import { atStart, joined, lost, type Origin } from '../loading/loaded.ts';
import { patternMatcher } from '../loading/patterns.ts';
import { remembered } from '../loading/remember.ts';
import { failed, type HostText, readAsHost, sentWhole } from '../loading/text.ts';
import { filesBelow } from '../loading/walk.ts';

export interface RuleFolder {
  /** The folder that holds `.cursor`. */
  folder: string;
  root: string;
  layer: Layer;
  /** When a rule that always applies is sent. */
  trigger: Trigger;
}

/** A line such as `globs: *.ts` is not valid YAML, yet it is how Cursor writes it. */
function globsOf(written: unknown): string[] {
  return stringsOf(written)
    .flatMap((item) => splitPatterns(item.replace(/^\[(.*)\]$/, '$1')))
    .map((pattern) => pattern.replace(/^["']|["']$/g, ''));
}

/** Where a nested rule's globs start is not documented, so both the root and its own folder count. */
function onMatch({ folder, root }: RuleFolder, patterns: readonly string[]): Trigger {
  const matches = (file: string): boolean =>
    isInside(folder, file) &&
    patterns.some((pattern) => {
      const names = pattern.includes('/')
        ? [root, folder].map((base) => relativePosix(base, file))
        : [path.basename(file)];
      return names.some(patternMatcher(pattern));
    });
  return { when: 'read', folder, patterns, matches };
}

function loadRule(owner: RuleFolder, origin: Origin, content: HostText): Loaded {
  const fields = fieldsOf(content, origin.file);
  const line = fields.lineOf('alwaysApply');
  const always = content.lines[line - 1]?.text ?? '';
  const bodyOn = (trigger: Trigger, surprises: Surprise[] = []): Loaded =>
    sentWhole({ ...origin, trigger }, { ...content, lines: content.lines.slice(fields.bodyLine - 1), surprises });
  const globs = globsOf(fields.values['globs']);
  if (line > 1 && /^alwaysApply *: *true\b/.test(always)) {
    const why = 'With alwaysApply: true, Cursor ignores the globs and sends the rule in every chat.';
    const isScoped = globs.some((glob) => !/^[*/]+$/.test(glob));
    return bodyOn(owner.trigger, isScoped ? [{ kind: 'scope-ignored', line: fields.lineOf('globs'), why }] : []);
  }
  if (globs.length > 0) return bodyOn(onMatch(owner, globs));
  const description = sentField({ origin, content, fields });
  const why =
    description.sources.length > 0
      ? 'Cursor shows the model only its description; the model may ask for the rest.'
      : 'With no alwaysApply: true, globs or description, Cursor sends it only when you name it with @.';
  if (encodingOf(content.bytes).startsWith('utf16')) {
    return lost(origin, {
      reason: 'on-request',
      why: `It is saved as UTF-16, which hides its front matter. ${why}`,
      remedy: 'Save it as UTF-8.',
    });
  }
  const remedy = /["']true["']/.test(always)
    ? 'Remove the quotes around true.'
    : 'To have it sent, set alwaysApply: true or globs.';
  return joined([description, lost(origin, { reason: 'on-request', why, remedy })]);
}

export const loadRules = remembered((fs: FileSystem, owner: RuleFolder): readonly Loaded[] =>
  filesBelow(fs, path.join(owner.folder, '.cursor', 'rules'), {}).flatMap((file) => {
    const origin = { ...atStart(file, owner.layer, 'rules'), trigger: owner.trigger };
    if (file.endsWith('.md')) {
      const remedy = 'Rename it to .mdc, and give it front matter.';
      return [lost(origin, { reason: 'never-read', why: 'In .cursor/rules, Cursor reads only .mdc files.', remedy })];
    }
    if (!file.endsWith('.mdc')) return [];
    const content = readAsHost(fs, file);
    return [isFailure(content) ? failed(origin, content) : loadRule(owner, origin, content)];
  }),
);
