import { usePage } from '../page.ts';
import { Lazy } from '../parts/lazy.tsx';
import { Path } from '../parts/text.tsx';
import { figure } from '../words.ts';
import { type Card, titleOf } from './cards.ts';
import { useParts } from './parts.ts';
import { reveal } from './reveal.ts';

const KEYS = { 'j k': 'next and previous rule', '/': 'search', '1–5': 'views', Esc: 'close a rule' };
const LINE_HEIGHT = 26;

const draw = ({ id, layer, file, tokens, depth, omission }: Card) => (
  <button type="button" key={id} data-layer={layer} data-depth={Math.min(depth, 3)} onClick={() => reveal(id)}>
    {file === undefined ? <span class="path">Descriptions</span> : <Path file={file} />}
    {!omission && <span class="size">{figure(tokens ?? 0)}</span>}
  </button>
);

/** The files of the stack, beside it while no rule is open. */
export function Outline() {
  const { scene } = usePage();
  const groups = useParts().flatMap((part) =>
    Array.from(
      Map.groupBy(part.cards, ({ omission }) => omission?.label),
      ([reason, cards]) => ({ ...part, cards, title: [titleOf(part, scene), reason].filter(Boolean).join(': ') }),
    ),
  );
  return (
    <aside class="outline" aria-label="Files">
      {groups.map(({ name, title, cards }) => (
        <div key={title} class={name}>
          <h2>{title}</h2>
          <Lazy items={cards} heightOf={() => LINE_HEIGHT} draw={draw} />
        </div>
      ))}
      <div class="help">
        <p>Pick a rule to see whether it is sent, should win, is enforced and is followed.</p>
        <dl>
          {Object.entries(KEYS).map(([keys, what]) => (
            <div>
              <dt>
                {keys.split(' ').map((key) => (
                  <kbd>{key}</kbd>
                ))}
              </dt>
              <dd>{what}</dd>
            </div>
          ))}
        </dl>
      </div>
    </aside>
  );
}
