import path from 'node:path';
import { type FileSystem, snapshotOf } from '../system/file-system.ts';
import type { Machine } from '../system/machine.ts';
import { foldersUpFrom } from '../system/paths.ts';
import { peekText } from '../system/text.ts';
import { ANY, isKnown, isOpen, startsOpen } from './unknown.ts';

/** Text that is worked out only if something reads it. */
export type Lazy = () => string;

type Entry =
  | { kind: 'file'; text: Lazy; members?: readonly string[] }
  | { kind: 'folder' }
  | { kind: 'link'; target: string };

const MAX_LINKS = 40;
const MAX_TEXT_BYTES = 2 * 1024 * 1024;

/**
 * The disk as it could be partway through a command line. Nothing is written to the real one. A removed file stays,
 * since the removal may be on a branch that is not taken.
 */
export class Files {
  readonly #disk: FileSystem;
  readonly #isWindows: boolean;
  readonly #changed = new Map<string, Entry>();

  constructor({ fs, platform }: Machine) {
    this.#disk = snapshotOf(fs);
    this.#isWindows = platform === 'win32';
  }

  /** `word` from `cwd`, with `..` taken by spelling alone. */
  name(cwd: string, word: string): string {
    if (startsOpen(word)) return word;
    if (startsOpen(cwd) && !path.isAbsolute(word)) return `${cwd}/${word}`;
    return path.resolve(cwd, this.#native(word));
  }

  /** Where `word` leads from `cwd`, as the kernel walks it: `..` after a link leaves the link's target. */
  locate(cwd: string, word: string, { followLast = true } = {}): string {
    const named = this.name(cwd, word);
    if (startsOpen(named)) return named;
    const waiting = [...(path.isAbsolute(word) ? [] : this.#steps(cwd)), ...this.#steps(this.#native(word))].reverse();
    let current = path.parse(named).root;
    let links = 0;
    for (let step = waiting.pop(); step !== undefined; step = waiting.pop()) {
      if (step === '..' && isOpen(current)) return `${ANY}/${waiting.reverse().join('/')}`;
      const next = path.join(current, step);
      const target = waiting.length > 0 || followLast ? this.#linkTarget(next) : undefined;
      if (target === undefined || ++links > MAX_LINKS) {
        current = next;
        continue;
      }
      if (startsOpen(target)) return [target, ...waiting.reverse()].join('/');
      if (path.isAbsolute(target)) current = path.parse(target).root;
      waiting.push(...this.#steps(target).reverse());
    }
    return current;
  }

  /** Of a located path. A link counts as such only where it was not followed. */
  kind(file: string): 'file' | 'folder' | 'link' | undefined {
    const entry = this.#changed.get(file);
    if (entry) return entry.kind;
    if (this.#linkTarget(file) !== undefined) return 'link';
    const kind = isKnown(file) ? this.#disk.stat(file)?.kind : undefined;
    return kind === 'special' ? 'file' : kind;
  }

  /** Undefined where there is no such file. */
  text(file: string): string | undefined {
    const entry = this.#changed.get(file);
    if (entry) return entry.kind === 'file' ? entry.text() : undefined;
    return this.#textOnDisk(file);
  }

  /** The file's text as it is now, whatever the line does to it before the text is needed. */
  snapshot(file: string, ifMissing: Lazy): Lazy {
    const entry = this.#changed.get(file);
    if (entry) return entry.kind === 'file' ? entry.text : () => '';
    return () => this.#textOnDisk(file) ?? ifMissing();
  }

  /** The names in an archive that the line itself made. */
  members(file: string): readonly string[] | undefined {
    const entry = this.#changed.get(file);
    return entry?.kind === 'file' ? entry.members : undefined;
  }

  list(folder: string): string[] {
    const onDisk = this.#disk.list(folder).map(({ name }) => name);
    if (this.#changed.size === 0) return onDisk.sort();
    const added = [...this.#changed.keys()].filter((file) => path.dirname(file) === folder && file !== folder);
    return [...new Set([...onDisk, ...added.map((file) => path.basename(file))])].sort();
  }

  /** Did the line itself make or change it? */
  isChanged(file: string): boolean {
    return this.#changed.has(file);
  }

  set(file: string, entry: Entry): void {
    if (isOpen(file)) return;
    this.#changed.set(file, entry);
    for (const folder of foldersUpFrom(path.dirname(file))) {
      if (this.kind(folder)) break;
      this.#changed.set(folder, { kind: 'folder' });
    }
  }

  #textOnDisk(file: string): string | undefined {
    if (isOpen(file)) return ANY;
    const info = this.#disk.stat(file);
    if (info?.kind !== 'file') return undefined;
    return info.size > MAX_TEXT_BYTES ? ANY : (peekText(this.#disk, file) ?? ANY);
  }

  #linkTarget(file: string): string | undefined {
    const entry = this.#changed.get(file);
    if (entry) return entry.kind === 'link' ? entry.target : undefined;
    return isKnown(file) ? this.#disk.linkTarget(file) : undefined;
  }

  /** Git Bash spells `C:\x` as `/c/x`. */
  #native(word: string): string {
    return this.#isWindows ? word.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : word;
  }

  #steps(file: string): string[] {
    const steps = file.slice(path.parse(file).root.length).split(this.#isWindows ? /[\\/]/ : '/');
    return steps.filter((step) => step !== '');
  }
}
