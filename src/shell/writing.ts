import { type At, lazy, likelyPath, locate, restOf, textOf, UNKNOWN_TEXT } from './context.ts';
import type { Write } from './effects.ts';
import type { Lazy } from './files.ts';
import { ANY, isOpen, startsOpen } from './unknown.ts';

const isDevice = (word: string): boolean => /^\/dev\/(?:null|zero|tty|std(?:in|out|err)|fd\/.*)$/.test(word);

function record(at: At, word: string, reach: Write['reach'], followLast: boolean, isRestored = false): void {
  const { shell, state, via, settled } = at;
  shell.spend();
  const file = locate(at, word, followLast);
  if (settled && startsOpen(file)) {
    const likely = likelyPath(at, file);
    if (likely !== undefined) shell.effects.writes.push({ file: likely, named: likely, reach, via });
    return;
  }
  const named = word.split('/').includes('..') ? file : shell.files.name(state.cwd, word);
  shell.effects.writes.push({ file, named, reach, via, isRestored });
}

/** What reading `word` would give. A dash is the standard input. */
export function contentOf(at: At, word: string): Lazy {
  if (word === '-' || word === '/dev/stdin') return restOf(at.input);
  if (word === '/dev/null') return () => '';
  // A file that is not there may be one that another program of the line makes.
  return at.shell.files.snapshot(locate(at, word), () => (at.shell.effects.runs.length > 1 ? ANY : ''));
}

/** The text of these files one after another, or of the standard input without any. */
export const inputText = (at: At, files: readonly string[]): Lazy =>
  textOf((files.length > 0 ? files : ['-']).map((file) => contentOf(at, file)));

/** Creates the file or replaces its text. `followLast: false` replaces a link instead of writing through it. */
export function writeFile(
  at: At,
  word: string,
  text: Lazy = UNKNOWN_TEXT,
  { followLast = true, isRestored = false } = {},
): void {
  const file = locate(at, word, followLast);
  if (word === '' || isDevice(word) || at.shell.files.kind(file) === 'folder') return;
  record(at, word, 'file', followLast, isRestored);
  at.shell.files.set(file, { kind: 'file', text });
}

export function appendFile(at: At, word: string, text: Lazy): void {
  const before = at.shell.files.kind(locate(at, word)) ? contentOf(at, word) : () => '';
  writeFile(
    at,
    word,
    lazy(() => before() + text()),
  );
}

/** Changes a file in place, if there is one. */
export function editFile(at: At, word: string, edit: (before: Lazy) => Lazy = () => UNKNOWN_TEXT): void {
  const file = locate(at, word);
  if (!isOpen(file) && at.shell.files.kind(file) !== 'file') return;
  record(at, word, 'existing', true);
  at.shell.files.set(file, { kind: 'file', text: edit(contentOf(at, word)) });
}

export function removeFile(at: At, word: string, { recursive = false } = {}): void {
  // With a final slash, it is the link's target that is emptied.
  const followLast = word.endsWith('/');
  const file = locate(at, word, followLast);
  const kind = at.shell.files.kind(file);
  if (word === '' || (!isOpen(file) && (!kind || (kind === 'folder' && !recursive)))) return;
  record(at, word, recursive ? 'tree' : 'existing', followLast);
}

export function makeFolder(at: At, word: string): void {
  const file = locate(at, word);
  if (at.shell.files.kind(file)) return;
  record(at, word, 'folder', true);
  at.shell.files.set(file, { kind: 'folder' });
}

export const removeFolder = (at: At, word: string): void => record(at, word, 'folder', false);
