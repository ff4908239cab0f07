import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import { usePage } from '../page.ts';
import { Icon } from '../parts/icon.tsx';
import { Lazy } from '../parts/lazy.tsx';
import { LayerName, Notice, Path } from '../parts/text.tsx';
import { count } from '../words.ts';
import { type Card, type Entry, isRule } from './cards.ts';
import { RowView } from './row.tsx';

const [HEAD_HEIGHT, ROW_HEIGHT] = [46, 30];

export const cardHeight = ({ entries }: Card, isOpen: boolean): number =>
  isOpen && entries.length > 0 ? HEAD_HEIGHT + entries.length * ROW_HEIGHT : ROW_HEIGHT;

function Rows({ card: { file, entries } }: { card: Card }) {
  const { route } = usePage();
  const firstRule = entries.find(isRule);
  const openers = new Set(file === undefined ? entries.filter((own, at) => own.file !== entries[at - 1]?.file) : []);
  const draw = (entry: Entry) => (
    <Fragment key={entry.place}>
      {openers.has(entry) && (
        <div class="row-file">
          <Path file={entry.file} />
        </div>
      )}
      <RowView entry={entry} isStop={entry === firstRule} />
    </Fragment>
  );
  return (
    <div class="rows">
      <Lazy items={entries} heightOf={() => ROW_HEIGHT} isWanted={({ place }) => place === route.rule} draw={draw} />
    </div>
  );
}

export function CardView({ card, startsOpen }: { card: Card; startsOpen: boolean }) {
  const { route, terms } = usePage();
  const { id, layer, file, remark, tokens, depth, warnings, omission, entries } = card;
  // A search or a selection opens a card again, even one that was closed by hand.
  const occasion = [terms.length > 0, entries.some(({ place }) => place === route.rule) && route.rule].join();
  const [chosen, choose] = useState<{ isOpen: boolean; occasion: string }>();
  const isForced = occasion !== 'false,false' && chosen?.occasion !== occasion;
  const isOpen = entries.length > 0 && (isForced || (chosen?.isOpen ?? startsOpen));
  const classes = ['card source', omission && 'lost', !isOpen && (omission ?? !startsOpen) && 'folded'];
  const Head = entries.length > 0 ? 'button' : 'div';
  return (
    <div id={id} class={classes.filter(Boolean).join(' ')} data-layer={layer} data-depth={Math.min(depth, 3)}>
      <Head
        class="source-head"
        aria-expanded={entries.length > 0 ? isOpen : undefined}
        onClick={() => choose({ isOpen: !isOpen, occasion })}
      >
        <LayerName layer={layer} />
        {file === undefined ? <b>Descriptions</b> : <Path file={file} />}
        <span class="remark">{remark}</span>
        <span class="size">
          {tokens !== undefined && count(tokens, 'token')}
          {omission && entries.length > 0 && count(entries.length, 'rule')}
        </span>
        <Icon name="down" />
      </Head>
      {warnings.map((warning) => (
        <Notice text={warning} />
      ))}
      {isOpen && <Rows card={card} />}
    </div>
  );
}
