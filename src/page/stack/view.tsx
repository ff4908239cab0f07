import { Fragment } from 'preact';
import { useKeys } from '../keys.ts';
import { usePage } from '../page.ts';
import { Empty, Section } from '../parts/blocks.tsx';
import { Lazy } from '../parts/lazy.tsx';
import { Prose, Tag } from '../parts/text.tsx';
import { count, shellWord } from '../words.ts';
import { cardHeight, CardView } from './card.tsx';
import { type Card, explanationOf, type Part, rulesIn, titleOf, tokensIn } from './cards.ts';
import { useParts } from './parts.ts';
import { TokenBar } from './token-bar.tsx';

/** Text that is not sent starts folded if there is more of it than this. */
const MOST_UNSENT_ROWS = 40;
const EXPECTED_LOSSES = ['outside-start', 'on-request', 'duplicate'];

function Reason({ card }: { card: Card }) {
  const { reason = '', label } = card.omission ?? {};
  return (
    <p class="reason">
      <Tag tone={EXPECTED_LOSSES.includes(reason) ? 'note' : 'warning'}>{label}</Tag>
      <span>
        <Prose text={explanationOf(card)} />
      </span>
    </p>
  );
}

function PartView({ part }: { part: Part }) {
  const { scene, route, terms } = usePage();
  const { name, cards } = part;
  const rules = rulesIn(cards).length;
  const startsOpen = name === 'start' || name === 'added' || terms.length > 0 || rules <= MOST_UNSENT_ROWS;
  const explained = new Set(
    cards.filter((card, at) => card.omission && explanationOf(card) !== explanationOf(cards[at - 1])),
  );
  const tokens = name === 'omitted' || terms.length > 0 ? '' : `, about ${count(tokensIn(cards), 'token')}`;
  const isWanted = ({ entries }: Card) => route.rule !== undefined && entries.some(({ place }) => place === route.rule);
  const draw = (card: Card) => (
    <Fragment key={`${card.id} ${card.file}`}>
      {explained.has(card) && <Reason card={card} />}
      <CardView card={card} startsOpen={startsOpen} />
    </Fragment>
  );
  return (
    <Section id={name} title={titleOf(part, scene)} aside={`${count(rules, 'rule')}${tokens}`}>
      <div class={`part ${name}`}>
        <Lazy
          items={cards}
          heightOf={(card) => cardHeight(card, startsOpen)}
          isWanted={isWanted}
          idOf={({ id }) => id}
          draw={draw}
        />
      </div>
    </Section>
  );
}

function useWalking(parts: readonly Part[]): void {
  const { route, go } = usePage();
  const walk = (by: number) => {
    const places = [...new Set(rulesIn(parts.flatMap(({ cards }) => cards)).map(({ place }) => place))];
    const from = document.activeElement?.getAttribute('data-place') ?? route.rule ?? '';
    const rule = places[Math.max(0, places.indexOf(from) + by)];
    if (rule !== undefined) go({ rule }, 'replace');
  };
  const onRow = () => Boolean(document.activeElement?.matches('.row'));
  useKeys({
    j: () => walk(1),
    k: () => walk(-1),
    ArrowDown: () => onRow() && walk(1),
    ArrowUp: () => onRow() && walk(-1),
  });
}

export function StackView() {
  const { scene, route, terms } = usePage();
  const parts = useParts();
  useWalking(parts);
  const { host, file, atStart, added, unlisted } = scene;
  const filled = parts.filter(({ cards }) => cards.length > 0);
  return (
    <>
      {atStart.length + added.length > 0 ? (
        <TokenBar parts={filled} />
      ) : (
        <Empty title={`${host.name} is sent none of your text here.`} run={['rulehold show --table']}>
          Its project rules go in <code>{host.fileName}</code>. To see which file reaches which agent:
        </Empty>
      )}
      {file !== '' && added.length === 0 && (
        <p class="aside-note">
          Reading <code>{file}</code> adds nothing.
        </p>
      )}
      {filled.map((part) => (
        <PartView key={part.name} part={part} />
      ))}
      {filled.length === 0 && terms.length > 0 && (
        <Empty title={`No text has “${route.q}”.`} run={[`rulehold why ${terms.map(shellWord).join(' ')}`]}>
          This search is for the letters that you type, in what {host.name} finds. To search by meaning:
        </Empty>
      )}
      {unlisted > 0 && (
        <p class="aside-note">
          Start at the root to see {count(unlisted, 'instruction file')} in other branches of the repository.
        </p>
      )}
    </>
  );
}
