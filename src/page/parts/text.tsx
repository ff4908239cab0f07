// Users' text becomes text nodes and nothing else: no link, image or element is ever made from it.
import type { ComponentChildren } from 'preact';
import type { Place } from '../../model/place.ts';
import type { Layer } from '../../model/source.ts';
import type { PageFinding } from '../data.ts';
import { usePage } from '../page.ts';
import { placeName } from '../words.ts';

/** A code span, bold type, or the address of a link. */
const MARKUP = /(`[^`]{1,400}`|\*\*[^*]{1,400}\*\*|(?<=\])\([^\s()]{1,400}\))/;

/** Text with the words of the search marked. */
export function Marked({ text }: { text: string }) {
  const { terms } = usePage();
  if (terms.length === 0) return <>{text}</>;
  const pattern = new RegExp(`(${terms.map((term) => term.replace(/[^\p{L}\p{N}]/gu, escaped)).join('|')})`, 'iu');
  return <>{text.split(pattern).map((piece, at) => (at % 2 === 1 ? <mark>{piece}</mark> : piece))}</>;
}

const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** Code spans and bold type are set as such. All other Markdown stays as it is written. */
export function Prose({ text }: { text: string }) {
  const pieces = text.split(MARKUP).map((piece, at) => {
    if (at % 2 === 0) return <Marked text={piece} />;
    if (piece.startsWith('('))
      return (
        <span class="quiet">
          <Marked text={piece} />
        </span>
      );
    return piece.startsWith('`') ? (
      <code>
        <Marked text={piece.slice(1, -1)} />
      </code>
    ) : (
      <strong>
        <Prose text={piece.slice(2, -2)} />
      </strong>
    );
  });
  return <>{pieces}</>;
}

export const Notice = ({ text }: { text: string }) => (
  <p class="notice">
    <Prose text={text} />
  </p>
);

export function Path({ file, line }: { file: string; line?: number }) {
  const nameStart = file.lastIndexOf('/') + 1;
  return (
    <span class="path" title={file}>
      {nameStart > 0 && (
        <span class="folder">
          <bdi dir="ltr">{file.slice(0, nameStart)}</bdi>
        </span>
      )}
      <span class="name">
        {file.slice(nameStart)}
        {line !== undefined && <span class="line">:{line}</span>}
      </span>
    </span>
  );
}

/** A place, as a link to its rule if one stands there. */
export function PlaceLink({ place }: { place: Place }) {
  const { href, ruleAt } = usePage();
  const path = <Path file={place.file} line={place.line} />;
  if (!ruleAt.has(placeName(place))) return path;
  return (
    <a class="place" href={href({ rule: placeName(place) })}>
      {path}
    </a>
  );
}

export const LayerName = ({ layer }: { layer: Layer }) => (
  <span class="layer" data-layer={layer}>
    {layer}
  </span>
);

export type Tone = 'good' | 'error' | 'warning' | 'note';

export const Tag = ({ tone = 'note', children }: { tone?: Tone; children: ComponentChildren }) => (
  <span class={`tag ${tone}`}>{children}</span>
);

/** Beside the file that does the shadowing, the check's own name would say the opposite. */
export const tagOf = ({ check, locations: [first, shadowed] }: PageFinding, place: string): string =>
  check === 'file-shadowed' && first && shadowed && placeName(first) === place ? 'shadows other files' : check;

export function FindingLink({ finding, place }: { finding: PageFinding; place: string }) {
  const { check, severity, message } = finding;
  return (
    <a
      class={`tag ${severity}`}
      title={message}
      href={usePage().href({ view: 'findings', check, q: place, rule: undefined })}
    >
      {tagOf(finding, place)}
    </a>
  );
}
