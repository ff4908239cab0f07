import { splitLines } from '../system/text.ts';
import type { Place } from './place.ts';

/**
 * Whose text it is, widest first. `project` is the repository root and above; `nested` is any folder below it;
 * `local` is a personal file inside the repository. An import keeps the layer of the file that imports it.
 */
export const LAYERS = ['managed', 'injected', 'user', 'project', 'local', 'nested', 'memory'] as const;
export type Layer = (typeof LAYERS)[number];

export type SourceKind =
  | 'instructions'
  /** A file of a rules folder. */
  | 'rules'
  | 'import'
  /** Text held in a settings key. */
  | 'setting'
  /** Replaces or restyles the host's own prompt. */
  | 'prompt'
  | 'memory'
  /** Only the description of a skill, subagent or scoped file; its body is sent on request. */
  | 'description'
  /** Added by a runner or a brief: declared in the policy, not observed. */
  | 'injected';

export type Trigger =
  | { when: 'start' }
  | {
      when: 'read';
      /** Reading a file below this folder loads the text; with `patterns`, only a file that matches one. */
      folder: string;
      patterns?: readonly string[];
      /** The host's own matching, given an absolute path. Set together with `patterns`. */
      matches?: (file: string) => boolean;
    };

export interface SourceLine {
  /** The line in the file. Numbers skip where the host strips front matter or comments. */
  line: number;
  text: string;
}

/** Text that is sent, but not as its author meant. */
export interface Surprise {
  kind: 'scope-ignored' | 'misread';
  line: number;
  /** A sentence that says what the host does. */
  why: string;
}

/** A run of one file's text, as it reaches the model. */
export interface Source {
  file: string;
  layer: Layer;
  kind: SourceKind;
  trigger: Trigger;
  /** The imports that led here, outermost first. */
  importedBy: readonly Place[];
  lines: readonly SourceLine[];
  /** A host that expands an import in place splits the importer: this marks each run after its first. */
  continued?: boolean;
  surprises?: readonly Surprise[];
}

export const AT_START: Trigger = { when: 'start' };

/** Numbers the lines of `text`. A final line end starts no further line. */
export function numberLines(text: string, firstLine = 1): SourceLine[] {
  const lines = splitLines(text);
  if (lines.at(-1) === '') lines.pop();
  return lines.map((line, index) => ({ line: firstLine + index, text: line }));
}

export const textOf = ({ lines }: Pick<Source, 'lines'>): string => lines.map(({ text }) => text).join('\n');

/** What a read must touch, such as `web/**` or `*.sql in db/`. */
export function describeTrigger(
  trigger: Extract<Trigger, { when: 'read' }>,
  showPath: (file: string) => string,
): string {
  const folder = showPath(trigger.folder);
  if (!trigger.patterns) return folder === '.' ? 'any file' : `${folder}/**`;
  return `${trigger.patterns.join(', ')}${folder === '.' ? '' : ` in ${folder}/`}`;
}
