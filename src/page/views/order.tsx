import type { PageMember, PageOrder, PageTier } from '../data.ts';
import { usePage } from '../page.ts';
import { Empty, Section } from '../parts/blocks.tsx';
import { Path, PlaceLink, Tag } from '../parts/text.tsx';
import { layerOf } from '../scene.ts';
import { count } from '../words.ts';

const MOST_MEMBERS = 8;

function Member({ file, section, rules, sent }: PageMember) {
  const { data, href } = usePage();
  const layer = layerOf(data, file);
  const q = [file, section].join(' ').trim();
  return (
    <li data-layer={layer}>
      <a class="place" href={href({ view: 'stack', q, layer: undefined })}>
        <Path file={file} />
      </a>
      {section !== undefined && <span class="quiet">› {section}</span>}
      {sent !== 'yes' && <Tag tone={sent === 'no' ? 'warning' : 'note'}>{sent === 'no' ? 'not sent' : sent}</Tag>}
      <span class="size">{count(rules, 'rule')}</span>
    </li>
  );
}

function Members({ members }: { members: PageMember[] }) {
  const list = (some: PageMember[]) => (
    <ul class="members">
      {some.map((member) => (
        <Member {...member} />
      ))}
    </ul>
  );
  const rest = members.slice(MOST_MEMBERS);
  return (
    <>
      {list(members.slice(0, MOST_MEMBERS))}
      {rest.length > 0 && (
        <details>
          <summary>{count(rest.length, 'more file')}</summary>
          {list(rest)}
        </details>
      )}
    </>
  );
}

function Tier({ name, rank, active, traits, from, atRunTime, members }: PageTier) {
  const whyEmpty = atRunTime ? 'Exists only while an agent runs' : 'No rules';
  return (
    <li class={active ? '' : 'inactive'}>
      <span class="rank">{rank}</span>
      <div class="tier">
        <h3>{name}</h3>
        {traits.map((trait) => (
          <Tag tone={trait === 'locked' ? 'warning' : 'note'}>{trait}</Tag>
        ))}
      </div>
      <div>
        {members.length > 0 ? (
          <Members members={members} />
        ) : (
          <p class="quiet">
            {active ? whyEmpty : 'Not in this context'}
            {from.join() !== name && `: ${from.join(', ')}`}
          </p>
        )}
      </div>
    </li>
  );
}

function Chain({ order }: { order: PageOrder }) {
  const origin = (
    <>
      {order.level} policy, <PlaceLink place={order} />
    </>
  );
  return (
    <Section title={order.title} aside={origin}>
      <ol class="card chain">
        {order.tiers.map((tier) => (
          <Tier {...tier} />
        ))}
      </ol>
      {order.exceptions.map((sentence) => (
        <p class="reason">
          <Tag>exception</Tag> {sentence}
        </p>
      ))}
    </Section>
  );
}

export function OrderView() {
  const { orders, orderNote, unranked } = usePage().scene.verdicts;
  if (orders.length === 0) {
    return (
      <Empty title="No order is declared." run={['rulehold init --preset team']}>
        Where two rules conflict, both are sent and the model picks. To write down which should win:
      </Empty>
    );
  }
  return (
    <>
      <div class="summary">
        <p class="lead">
          <b>Which text should win</b>
          <span class="quiet">agents are still sent both sides of a conflict</span>
        </p>
      </div>
      {orders.map((order) => (
        <Chain order={order} />
      ))}
      {orderNote && <p class="aside-note">{orderNote}</p>}
      {unranked.length > 0 && (
        <Section title="In no tier" aside="the order says nothing about these">
          <div class="card padded">
            <Members members={unranked} />
          </div>
        </Section>
      )}
    </>
  );
}
