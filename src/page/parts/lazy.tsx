// A long list is drawn in chunks, each only once it nears the screen. Until then an empty box stands in for it.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface LazyProps<Item> {
  items: readonly Item[];
  /** A guess, in pixels. */
  heightOf: (item: Item) => number;
  /** Such an item is drawn wherever it is, so that it can be scrolled to. */
  isWanted?: (item: Item) => boolean;
  /** A stand-in lists these in `data-holds`, so that it can be found. */
  idOf?: (item: Item) => string;
  draw: (item: Item) => ComponentChildren;
}

const CHUNK_HEIGHT = 1000;

function Chunk<Item>({ items, isWanted, idOf, draw, height, isFirst }: LazyProps<Item> & Size) {
  const box = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(isFirst);
  const drawnHeight = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return undefined;
    const onChange = (entries: IntersectionObserverEntry[]) => {
      if (element.hasChildNodes()) drawnHeight.current = element.offsetHeight;
      setNear(isFirst || Boolean(entries.at(-1)?.isIntersecting) || element.contains(document.activeElement));
    };
    const observer = new IntersectionObserver(onChange, { root: element.closest('main, aside'), rootMargin: '800px' });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const isDrawn = isNear || (isWanted !== undefined && items.some(isWanted));
  return (
    <div
      ref={box}
      data-holds={idOf && items.map(idOf).join(' ')}
      style={isDrawn ? undefined : { height: `${drawnHeight.current ?? height}px` }}
    >
      {isDrawn && items.map(draw)}
    </div>
  );
}

interface Size {
  height: number;
  isFirst: boolean;
}

export function Lazy<Item>(props: LazyProps<Item>) {
  const chunks: { items: Item[]; height: number }[] = [];
  for (const item of props.items) {
    let chunk = chunks.at(-1);
    if (!chunk || chunk.height >= CHUNK_HEIGHT) chunks.push((chunk = { items: [], height: 0 }));
    chunk.items.push(item);
    chunk.height += props.heightOf(item);
  }
  return (
    <>
      {chunks.map((chunk, at) => (
        <Chunk key={at} {...props} {...chunk} isFirst={at === 0} />
      ))}
    </>
  );
}
