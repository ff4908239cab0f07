import type { Place } from './place.ts';
import type { Layer } from './source.ts';

/** One list item, paragraph or table row of prose that the model may follow. */
export interface Rule extends Place {
  /** The last line of its own text, without sub-items. */
  endLine: number;
  layer: Layer;
  /** Wrapped lines joined, without the list marker; inline Markdown is kept. */
  text: string;
  /** The headings above it, outermost first. */
  headings: readonly string[];
  /** The lines that introduce it, outermost first: "Never:", or its parent items. */
  leadIns: readonly string[];
  /** The patterns that scope its file, if any do. */
  appliesTo?: readonly string[];
  /** In a numbered list, the text of the nearest items before it. */
  earlierSteps?: readonly string[];
}

/** Two rules that cannot both be followed. For a `waiver`, `b` excuses itself from `a`. */
export interface Clash {
  kind: 'value' | 'polarity' | 'rival' | 'number' | 'order' | 'waiver';
  a: Rule;
  b: Rule;
  /** A few words for what they disagree on, such as "indentation". */
  subject: string;
}
