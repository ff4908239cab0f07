import path from 'node:path';
import { disk } from '../../../system/file-system.ts';
import { isInside } from '../../../system/paths.ts';
import { peekText } from '../../../system/text.ts';
import type { Texts } from '../finding.ts';
import { stampOf } from './setup.ts';

type Globs = readonly string[] | undefined;

interface Entries {
  files: string[];
  directories: string[];
}

/** The part of the `typescript` module through which it sees the disk. */
export interface TypeScript {
  sys: {
    useCaseSensitiveFileNames: boolean;
    readFile: (file: string) => string | undefined;
    fileExists: (file: string) => boolean;
    directoryExists: (folder: string) => boolean;
    getDirectories: (folder: string) => string[];
    readDirectory: (folder: string, endings: Globs, exclude: Globs, include: Globs, depth?: number) => string[];
  };
  matchFiles: (...args: unknown[]) => string[];
}

/** What has changed since TypeScript looked: the text of some files, or else which files there are. */
export type Drift = { texts: string[] } | 'layout';

// TypeScript ignores other files in a folder, so their coming and going is no reason to start again.
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$|^[jt]sconfig.*\.json$/;

/**
 * Shows TypeScript the proposed texts in place of the disk, and remembers each answer that it was given. Asking the
 * same questions again then tells exactly where its picture is out of date.
 */
export class Overlay {
  texts: Texts = new Map();
  readonly #read = new Map<string, { text: string | undefined; stamp?: string }>();
  readonly #answers = new Map<string, { ask: () => unknown; answer: string }>();
  readonly #attached = new WeakSet<object>();

  textOf(file: string): string | undefined {
    return this.texts.has(file) ? this.texts.get(file) : peekText(disk, file);
  }

  /** The file's text, noted as known to TypeScript. */
  handOver(file: string): string | undefined {
    const stamp = this.texts.has(file) ? undefined : stampOf(file);
    const text = this.textOf(file);
    this.#read.set(file, { text, stamp });
    return text;
  }

  /** False if TypeScript has asked nothing, as when another compiler supplies the types. */
  get isConsulted(): boolean {
    return this.#answers.size > 0;
  }

  forget(): void {
    this.#read.clear();
    this.#answers.clear();
  }

  drift(): Drift {
    for (const { ask, answer } of this.#answers.values()) if (JSON.stringify(ask()) !== answer) return 'layout';
    const texts: string[] = [];
    for (const [file, known] of this.#read) {
      const stamp = this.texts.has(file) ? undefined : stampOf(file);
      if (stamp !== undefined && stamp === known.stamp) continue;
      const text = this.textOf(file);
      if (text === known.text) known.stamp = stamp;
      else if (text === undefined || known.text === undefined) return 'layout';
      else texts.push(file);
    }
    return { texts };
  }

  /** True if this copy of TypeScript was not yet attached. */
  attach(typescript: TypeScript): boolean {
    const { sys } = typescript;
    if (this.#attached.has(sys)) return false;
    this.#attached.add(sys);
    const realPath = (file: string) => disk.realPath(file) ?? file;
    const entriesOf = (folder: string) => this.#entriesOf(path.resolve(folder));
    sys.readFile = (written) => {
      const file = sys.useCaseSensitiveFileNames ? path.resolve(written) : this.#trueCaseOf(path.resolve(written));
      const known = this.#read.get(file);
      const text = this.handOver(file);
      // Another of its projects may still hold the older text.
      if (known && known.text !== text) this.#read.set(file, known);
      return text;
    };
    sys.fileExists = (file) => this.#noted('file', file, (name) => this.#isFile(name));
    sys.directoryExists = (folder) => this.#noted('folder', folder, (name) => this.#isFolder(name));
    sys.getDirectories = (folder) => entriesOf(folder).directories;
    sys.readDirectory = (folder, endings, exclude, include, depth) => {
      const filter = [endings, exclude, include, sys.useCaseSensitiveFileNames, process.cwd(), depth];
      return typescript.matchFiles(folder, ...filter, entriesOf, realPath);
    };
    return true;
  }

  #noted<Answer>(question: string, written: string, answerFor: (file: string) => Answer): Answer {
    const file = path.resolve(written);
    const answer = answerFor(file);
    const key = `${question} ${file}`;
    if (!this.#answers.has(key)) this.#answers.set(key, { ask: () => answerFor(file), answer: JSON.stringify(answer) });
    return answer;
  }

  /** Where the file system ignores case, typescript-eslint asks for files in lower case. */
  #trueCaseOf(file: string): string {
    const names = [...this.texts.keys(), disk.realPath(file) ?? file];
    return names.find((name) => name.toLowerCase() === file.toLowerCase()) ?? file;
  }

  #proposedUnder(folder: string): string[] {
    return [...this.texts.keys()].filter(
      (file) => file !== folder && isInside(folder, file) && this.texts.get(file) !== undefined,
    );
  }

  #isFile(file: string): boolean {
    return this.texts.has(file) ? this.texts.get(file) !== undefined : disk.stat(file)?.kind === 'file';
  }

  #isFolder(folder: string): boolean {
    return disk.stat(folder)?.kind === 'folder' || this.#proposedUnder(folder).length > 0;
  }

  #list(folder: string): Entries {
    const kinds = new Map<string, string | undefined>();
    for (const { name, kind } of disk.list(folder)) {
      const entry = path.join(folder, name);
      if (!this.texts.has(entry)) kinds.set(name, kind === 'link' ? disk.stat(entry)?.kind : kind);
    }
    for (const file of this.#proposedUnder(folder)) {
      const [name = '', ...deeper] = path.relative(folder, file).split(path.sep);
      kinds.set(name, deeper.length > 0 ? 'folder' : 'file');
    }
    const named = (kind: string) => [...kinds.keys()].filter((name) => kinds.get(name) === kind).sort();
    return { files: named('file'), directories: named('folder') };
  }

  #entriesOf(folder: string): Entries {
    this.#noted('entries', folder, () => {
      const { files, directories } = this.#list(folder);
      return [files.filter((name) => SOURCE_FILE.test(name)), directories];
    });
    return this.#list(folder);
  }
}
