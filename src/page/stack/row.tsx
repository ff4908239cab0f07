import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PageAnswers, PageFinding, PageRule, Passage } from '../data.ts';
import { usePage } from '../page.ts';
import { FindingLink, Marked, Prose, Tag, tagOf } from '../parts/text.tsx';
import { placeName } from '../words.ts';
import type { Entry } from './cards.ts';

const CONFLICT_CHECKS = ['conflict', 'waiver'];

function ContestTag({ conflicts }: PageAnswers) {
  const has = (outcome: string) => conflicts.some((contest) => contest.outcome === outcome);
  if (has('undecided')) return <Tag tone="warning">conflict</Tag>;
  if (has('loses')) return <Tag tone="warning">should lose</Tag>;
  return has('wins') ? <Tag>should win</Tag> : null;
}

/** The gravest finding to act on at a place, for the host on screen. */
function useFindingAt(place: string): PageFinding | undefined {
  const { findingsAt, scene } = usePage();
  return findingsAt
    .get(place)
    ?.find(
      ({ locations: [first], hosts }) =>
        first && placeName(first) === place && hosts?.includes(scene.host.id) !== false,
    );
}

function Tags({ place, answers }: { place: string; answers?: PageAnswers }) {
  const finding = useFindingAt(place);
  const isSaid = Boolean(answers?.conflicts.length) && CONFLICT_CHECKS.includes(finding?.check ?? '');
  return (
    <span class="tags">
      {answers && <ContestTag {...answers} />}
      {answers?.enforced.status === 'enforced' && <Tag tone="good">enforced</Tag>}
      {answers?.enforced.status === 'broken' && <Tag tone="error">control not live</Tag>}
      {finding && !isSaid && <Tag tone={finding.severity}>{tagOf(finding, place)}</Tag>}
    </span>
  );
}

const Cells = ({ text }: { text: string }) => (
  <span class="cells">
    {text.split(' | ').map((cell) => (
      <span>
        <Prose text={cell} />{' '}
      </span>
    ))}
  </span>
);

/** A step to a neighbour scrolls as little as it can. After a jump the rule stands in the middle. */
function bringIntoView(row: HTMLElement): void {
  // A file that is imported twice shows its rules twice.
  if (document.activeElement !== row && document.activeElement?.getAttribute('data-place') === row.dataset['place'])
    return;
  const { top, bottom } = row.getBoundingClientRect();
  const isStep = document.activeElement?.matches('.row') || (top > 0 && bottom < innerHeight);
  row.scrollIntoView({ block: isStep ? 'nearest' : 'center' });
  if (document.activeElement?.matches('body, main, .row')) row.focus({ preventScroll: true });
}

/** A search hides the lines above a rule. Without its "Never:" an item would read as its opposite. */
function hiddenContextOf({ text, under, leadIn }: PageRule, terms: readonly string[]): string {
  if (terms.length === 0) return '';
  const missing = terms.filter((term) => !text.toLowerCase().includes(term));
  const explains = (above = '') => missing.some((term) => above.toLowerCase().includes(term));
  const introduces = leadIn?.replace(/\*\*$/, '').endsWith(':');
  return [explains(under) && `${under} ›`, (introduces || explains(leadIn)) && leadIn].filter(Boolean).join(' ');
}

function RuleRow({ rule, index, place, isStop }: { rule: PageRule; index: number; place: string; isStop: boolean }) {
  const { scene, route, href, terms } = usePage();
  const link = useRef<HTMLAnchorElement>(null);
  const isSelected = route.rule === place;
  useLayoutEffect(() => {
    if (isSelected && link.current) bringIntoView(link.current);
  }, [isSelected]);
  const { line, text, marker, depth = 0 } = rule;
  const hidden = hiddenContextOf(rule, terms);
  return (
    <a
      ref={link}
      class="row"
      href={href({ rule: place })}
      data-place={place}
      draggable={false}
      aria-current={isSelected}
      tabIndex={isSelected || isStop ? 0 : -1}
    >
      <span class="number">{line}</span>
      <span class="text" dir="auto" style={depth > 0 && !hidden ? { marginLeft: `${depth * 18}px` } : undefined}>
        {marker !== undefined && marker !== '|' && <span class="marker">{marker === '-' ? '•' : marker}</span>}
        <span class="words">
          {hidden && (
            <span class="quiet">
              <Prose text={hidden} />{' '}
            </span>
          )}
          {marker === '|' ? <Cells text={text} /> : <Prose text={text} />}
        </span>
      </span>
      <Tags place={place} answers={scene.verdicts.answers[index]} />
    </a>
  );
}

/** The code of a passage that is one fenced block. */
function unfenced(text: string): string | undefined {
  const lines = text.split('\n');
  const fences = lines.flatMap((line, at) => (/^\s*(?:```|~~~)/.test(line) ? at : []));
  return lines.length > 2 && String(fences) === String([0, lines.length - 1])
    ? lines.slice(1, -1).join('\n')
    : undefined;
}

function PassageRow({ passage: { kind, line, text }, place }: { passage: Passage; place: string }) {
  const finding = useFindingAt(place);
  const code = unfenced(text);
  return (
    <div class={`row ${kind}`}>
      <span class="number">{code === undefined ? line : line + 1}</span>
      <span class="text" dir="auto">
        <span class={code === undefined ? 'words' : 'words fenced'}>
          {kind === 'verbatim' && <Marked text={code ?? text} />}
          {kind === 'heading' && <Prose text={text} />}
          {kind === 'header' && <Cells text={text} />}
        </span>
      </span>
      <span class="tags">{finding && <FindingLink finding={finding} place={place} />}</span>
    </div>
  );
}

/** `isStop`: the Tab key stops here. The arrow keys reach the other rules. */
export function RowView({ entry: { row, place }, isStop }: { entry: Entry; isStop: boolean }) {
  const { rules } = usePage().data;
  if (typeof row !== 'number') return <PassageRow passage={row} place={place} />;
  const rule = rules[row];
  return rule ? <RuleRow rule={rule} index={row} place={place} isStop={isStop} /> : null;
}
