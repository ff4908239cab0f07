import path from 'node:path';
import type { Omission } from '../../../model/omission.ts';
import { type Machine, resolvePath } from '../../../system/machine.ts';
import { isLoadableType, isProse } from './file-types.ts';
import type { Guess, Mention } from './mentions.ts';

type DeadImport = Pick<Omission, 'file' | 'reason' | 'why' | 'remedy' | 'written'>;

const SLIPS: Record<Guess['slip'], string> = {
  keyword: 'There is no import keyword: the path must follow the @ at once.',
  wrapped: 'Claude Code needs the path right after the @, with no quote, bracket or space.',
  glued: 'Claude Code sees an import only where white space comes before the @.',
  trailing: 'Claude Code takes all up to the next space as the path, and finds no such file.',
  space: 'Claude Code ends the path at its first space.',
  'first-character': 'Claude Code needs a path to start with ./, ~/, / or an ASCII letter or digit.',
  extension: 'Claude Code does not add a missing extension.',
  html: 'Claude Code looks for no imports inside an HTML block.',
};

function remedyFor({ slip, target }: Guess): string {
  if (slip === 'html') return 'Put a blank line between the tag and the import.';
  const written = `@${/^[\w.~/-]/.test(target) ? '' : './'}${target.replaceAll(' ', '\\ ')}`;
  return `Write ${written}${slip === 'glued' || slip === 'trailing' ? ' with a space on each side' : ''}.`;
}

/** Tells a path from a person, an npm scope, a decorator or a path alias such as `@/lib`. */
function looksLikePath({ fs }: Machine, folder: string, target: string, alone: boolean): boolean {
  if (/[<>{}$]|\.\.\.|(?:^|\/)path\/to\//.test(target)) return false;
  if (/\.(?:md|mdc|mdx)$/i.test(target)) return true;
  if (!/\.[A-Za-z]\w*$/.test(target) || !isLoadableType(target)) return alone && /^(?:\.\.?|~)\//.test(target);
  if (/^(?:\.\.?|~)\//.test(target)) return true;
  const [first = '', second] = target.split('/');
  if (second === undefined) return /\.(?:txt|json|ya?ml|toml)$/i.test(target);
  return first !== '' && (alone || fs.stat(path.join(folder, first))?.kind === 'folder');
}

/** Why a mention in a file of `folder` loads nothing. Undefined if it was hardly meant as an import. */
export function deadImportOf(machine: Machine, folder: string, mention: Mention): DeadImport | undefined {
  const { target, written, alone, guesses } = mention;
  const resolved = (name: string): string => resolvePath(machine, folder, name);
  const kindOf = (name: string) => machine.fs.stat(resolved(name))?.kind;
  const guess = guesses.find(
    ({ slip, target: meant }) => kindOf(meant) === 'file' || (slip === 'keyword' && isProse(meant)),
  );
  if (guess) {
    const why = SLIPS[guess.slip];
    return {
      file: resolved(guess.target),
      reason: 'import-malformed',
      why,
      remedy: remedyFor(guess),
      written: guess.written,
    };
  }
  if (target === undefined) return undefined;
  const meant = guesses.find(({ slip }) => slip === 'trailing')?.target ?? target;
  const lost = { file: resolved(meant), written };
  if (kindOf(meant) === 'folder') {
    const why = 'Claude Code imports files, not folders.';
    const remedy = 'Import each file by name, or drop the @.';
    return /\w\//.test(meant) ? { ...lost, reason: 'import-refused', why, remedy } : undefined;
  }
  if (!looksLikePath(machine, folder, meant, alone)) return undefined;
  if (meant.includes('*')) {
    const why = 'Claude Code does not expand wildcards in an import.';
    return { ...lost, reason: 'import-malformed', why, remedy: 'Import each file by name.' };
  }
  return {
    ...lost,
    reason: 'import-missing',
    why: 'There is no such file, and Claude Code skips the import without a word.',
    remedy: 'Correct the path, which starts at the importing file, or remove the import.',
  };
}
