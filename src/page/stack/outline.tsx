import { usePage } from '../page.ts';
import { Lazy } from '../parts/lazy.tsx';
import { Path } from '../parts/text.tsx';
import { figure } from '../words.ts';
import { type Card, titleOf } from './cards.ts';
import { useParts } from './view.tsx';

const KEYS = { 'j k': 'next and previous rule', '/': 'search', '1–5': 'views', Esc: 'close a rule' };
const LINE_HEIGHT = 26;

/** A far card is not drawn yet, so this scrolls to its stand-in, and again until the heights around it settle. */
function reveal(id: string, tries = 8): void {
  const card = document.getElementById(id);
  (card ?? document.querySelector(`main [data-holds~="${id}"]`))?.scrollIntoView();
  card?.querySelector('button')?.focus({ preventScroll: true });
  if (tries > 0) requestAnimationFrame(() => reveal(id, tries - 1));
}

const draw = ({ id, layer, file, tokens, depth, omission }: Card) => (
  <button type="button" key={id} data-layer={layer} data-depth={Math.min(depth, 3)} onClick={() => reveal(id)}>
    {file === undefined ? <span class="path">Descriptions</span> : <Path file={file} />}
    <span class="size">{omission?.label ?? figure(tokens ?? 0)}</span>
  </button>
);

/** The files of the stack, beside it while no rule is open. */
export function Outline() {
  const { scene } = usePage();
  const parts = useParts().filter(({ cards }) => cards.length > 0);
  return (
    <aside class="outline" aria-label="Files">
      {parts.map((part) => (
        <div key={part.name} class={part.name}>
          <h2>{titleOf(part, scene)}</h2>
          <Lazy items={part.cards} heightOf={() => LINE_HEIGHT} draw={draw} />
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
