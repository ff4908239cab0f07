import path from 'node:path';
import type { Action } from '../../model/call.ts';
import { RuleholdError } from '../../system/errors.ts';
import { applyHunks } from './patch-hunks.ts';
import { unpredictable } from './replace.ts';

/** One file's part of an `apply_patch` text. */
interface Section {
  verb: string;
  file: string;
  movedTo?: string;
  body: string[];
}

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/;

function sectionsOf(patch: string, cwd: string): Section[] {
  const sections: Section[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const open = sections.at(-1);
    // In an update, a leading space marks a line of context. Anywhere else the hosts overlook it.
    const bare = open?.verb === 'Update File' ? line.trimEnd() : line.trim();
    const [, verb, name] = HEADER.exec(bare) ?? [];
    const file = name === undefined ? undefined : path.resolve(cwd, name.trim());
    if (verb === 'Move to' && open) open.movedTo = file;
    else if (verb !== undefined && file !== undefined) sections.push({ verb, file, body: [] });
    else if (bare === '*** End Patch') sections.push({ verb: 'End', file: '', body: [] });
    else open?.body.push(line);
  }
  return sections.filter(({ verb }) => verb !== 'End');
}

function textAfter({ verb, body }: Section, before: () => string | undefined): string | undefined {
  if (verb === 'Delete File') return undefined;
  if (verb === 'Add File') return body.flatMap((line) => (line.startsWith('+') ? `${line.slice(1)}\n` : [])).join('');
  const text = before();
  if (text === undefined) throw unpredictable('the file to update does not exist');
  return applyHunks(text, body);
}

/** A later section sees what an earlier one wrote. */
function resultOf(sections: readonly Section[], file: string, read: (file: string) => string | undefined) {
  const last = sections.findLastIndex((section) => section.file === file || section.movedTo === file);
  const section = sections[last];
  if (!section) return read(file);
  if ((section.movedTo ?? file) !== file) return undefined;
  return textAfter(section, (): string | undefined => resultOf(sections.slice(0, last), section.file, read));
}

/** The changes of a patch in the `*** Begin Patch` format that Codex, Copilot and OpenCode share. */
export function patchAction(patch: string, cwd: string): Action {
  const sections = sectionsOf(patch, cwd);
  if (sections.length === 0) throw new RuleholdError('The patch names no file.');
  const files = new Set(sections.flatMap(({ file, movedTo }) => (movedTo === undefined ? [file] : [file, movedTo])));
  return {
    kind: 'change',
    changes: [...files].map((file) => ({ file, proposed: (read) => resultOf(sections, file, read) })),
  };
}
