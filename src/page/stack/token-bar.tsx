import type { PageSource } from '../data.ts';
import { usePage } from '../page.ts';
import { Icon } from '../parts/icon.tsx';
import { LayerName } from '../parts/text.tsx';
import { count, figure } from '../words.ts';
import { type Part, tokensIn } from './cards.ts';
import { reveal } from './reveal.ts';

const LEAST_SHARE = 0.01;

/** One piece of the bar for each file that is large enough to see, and one for the rest. */
function Shares({ sources, total }: { sources: PageSource[]; total: number }) {
  const nameOf = (source: PageSource) => (source.tokens < total * LEAST_SHARE ? 'Small files' : source.file);
  const pieces = Array.from(Map.groupBy(sources, nameOf), ([name, alike]) => (
    <span title={`${name}: ${count(tokensIn(alike), 'token')}`} style={{ flexGrow: tokensIn(alike) }} />
  ));
  return <>{pieces}</>;
}

/** What is not sent lies below all that is, often many screens down. */
function Further({ parts }: { parts: readonly Part[] }) {
  const jumps = parts.flatMap(({ name, cards }) => {
    if (name !== 'waiting' && name !== 'omitted') return [];
    const files = count(new Set(cards.map(({ file }) => file)).size, 'file');
    return (
      <button type="button" onClick={() => reveal(name)}>
        <b>{files}</b> {name === 'waiting' ? 'sent on a read' : 'not loaded'} <Icon name="down" />
      </button>
    );
  });
  return <span class="further">{jumps}</span>;
}

/** The tokens sent, by layer. A layer's name narrows the stack to it. */
export function TokenBar({ parts }: { parts: readonly Part[] }) {
  const { scene, route, href } = usePage();
  const sent = [...scene.atStart, ...scene.added].filter(({ rows }) => rows.length > 0);
  const layers = Array.from(
    Map.groupBy(sent, ({ layer }) => layer),
    ([layer, sources]) => ({ layer, sources, tokens: tokensIn(sources) }),
  );
  const rules = sent.flatMap(({ rows }) => rows.filter((row) => typeof row === 'number')).length;
  const total = tokensIn(sent);
  const isDimmed = (layer: string) => route.layer !== undefined && route.layer !== layer;
  return (
    <div class="summary">
      <p class="lead">
        <span>
          {scene.host.name} is sent <b>{count(rules, 'rule')}</b> from{' '}
          <b>{count(new Set(sent.map(({ file }) => file)).size, 'file')}</b>, about <b>{count(total, 'token')}</b>.
        </span>
        <span class="quiet">{scene.host.evidence}</span>
      </p>
      <div class="bar" aria-hidden="true">
        {layers.map(({ layer, sources, tokens }) => (
          <div data-layer={layer} class={isDimmed(layer) ? 'dimmed' : ''} style={{ flexGrow: tokens }}>
            <Shares sources={sources} total={total} />
          </div>
        ))}
      </div>
      <div class="chips">
        {layers.map(({ layer, tokens }) => (
          <a href={href({ layer: route.layer === layer ? undefined : layer })} aria-current={route.layer === layer}>
            <LayerName layer={layer} /> {figure(tokens)}
          </a>
        ))}
        {route.layer !== undefined && <a href={href({ layer: undefined })}>Show all layers</a>}
        <Further parts={parts} />
      </div>
    </div>
  );
}
