import type { Place } from './place.ts';
import type { Layer } from './source.ts';

export type OmissionReason =
  /** Another file takes its place or switches it off. */
  | 'shadowed'
  /** A setting or variable excludes it or turns its kind off. */
  | 'excluded'
  /** Past a size limit, from `line` on. */
  | 'cut'
  | 'import-missing'
  /** Meant as an import, but not written as this host reads one: `@import ./x`, trailing punctuation. */
  | 'import-malformed'
  /** A well-formed import that the host declines: too deep, a file type, outside its boundary, no import support. */
  | 'import-refused'
  /** It would load if the host were started in another folder. */
  | 'outside-start'
  | 'untrusted'
  | 'settings-dropped'
  /** The host never looks for that name, or in that folder. */
  | 'never-read'
  /** A link loop, a FIFO, no permission. */
  | 'unreadable'
  /** The same file or text is already sent, so nothing is lost. */
  | 'duplicate'
  /** Sent only when the user or the model asks for it. */
  | 'on-request';

/** Text that someone would expect to reach the model, and that does not. */
export interface Omission {
  /** What is lost. For an import, its target, which may not exist. */
  file: string;
  /** The first lost line, or the line of the fault in a settings file. Absent when the whole file is lost. */
  line?: number;
  layer: Layer;
  reason: OmissionReason;
  /** A sentence that says what the host does. It leaves paths to `file` and `cause`, or gives a base name. */
  why: string;
  remedy?: string;
  /** What brought it about: the import's line, the file that shadows it, the setting. */
  cause?: Place;
  /** For an import, the text as written. */
  written?: string;
}
