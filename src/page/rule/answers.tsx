// The four answers. None of them stands in for another.
import type { ComponentChildren } from 'preact';
import type { PageAnswers, PageContest, PageRule } from '../data.ts';
import { usePage } from '../page.ts';
import { Command } from '../parts/blocks.tsx';
import { Icon } from '../parts/icon.tsx';
import { Axis, Figures, Interval } from '../parts/interval.tsx';
import { LayerName, Notice, PlaceLink, Prose, Tag, type Tone } from '../parts/text.tsx';
import { sceneOf } from '../scene.ts';
import { count, placeName, shellWord } from '../words.ts';
import { deliveryOf } from './delivery.ts';

const MOST_CONTESTS = 5;
const ICONS = { sent: 'check', later: 'clock', 'not-sent': 'dash' } as const;

function Answer(props: { question: string; verdict: string; tone?: Tone; children?: ComponentChildren }) {
  return (
    <section class="answer">
      <h3>
        {props.question} <Tag tone={props.tone}>{props.verdict}</Tag>
      </h3>
      {props.children}
    </section>
  );
}

export function Sent({ index }: { index: number }) {
  const { data, scene, route } = usePage();
  const deliveries = data.hosts.map((host) => ({
    host,
    ...deliveryOf(data, host === scene.host ? scene : sceneOf(data, { ...route, host: host.id }), index),
  }));
  const senders = deliveries.filter(({ status }) => status === 'sent').length;
  const unsent = deliveries.some(({ status }) => status === 'later') ? 'not yet' : 'no';
  const sent = senders === deliveries.length ? 'yes' : `by ${senders} of ${count(deliveries.length, 'agent')}`;
  return (
    <Answer question="Is it sent?" verdict={senders > 0 ? sent : unsent} tone={senders > 0 ? 'good' : 'warning'}>
      <ul class="deliveries">
        {deliveries.map(({ host, status, detail }) => (
          <li class={status}>
            <Icon name={ICONS[status]} />
            <span>
              <b>{host.name}</b> <Prose text={detail} />
            </span>
          </li>
        ))}
      </ul>
    </Answer>
  );
}

function Contest({ against, outcome, decidedBy, why }: PageContest) {
  const { rules, speech } = usePage().data;
  const [rival, said] = [rules[against], speech.find(({ rule }) => rule === against)];
  if (!rival) return null;
  return (
    <div class="contest">
      <blockquote data-layer={rival.layer}>
        <p dir="auto">
          <Prose text={rival.text} />
        </p>
        <p class="origin">
          <LayerName layer={rival.layer} /> <PlaceLink place={rival} />
          {said && <Tag>{said.event} hook</Tag>}
        </p>
      </blockquote>
      {decidedBy ? (
        <p>
          {outcome === 'wins' ? 'This rule' : 'The other'} should win, as <b>{decidedBy.tier}</b>: {why}.{' '}
          <PlaceLink place={decidedBy} />
        </p>
      ) : (
        <p>Undecided: {why}.</p>
      )}
    </div>
  );
}

export function Wins({ conflicts = [] }: Partial<PageAnswers>) {
  const question = 'Should it win?';
  if (conflicts.length === 0) return <Answer question={question} verdict="no conflict found" />;
  const outcomes = new Set(conflicts.map(({ outcome }) => outcome));
  const [outcome = 'undecided'] = outcomes;
  const verdict = outcomes.size > 1 ? 'not against all' : { wins: 'yes', loses: 'no', undecided: 'undecided' }[outcome];
  return (
    <Answer question={question} verdict={verdict} tone={verdict === 'yes' ? 'good' : 'warning'}>
      <p>It conflicts with:</p>
      {conflicts.slice(0, MOST_CONTESTS).map((contest) => (
        <Contest {...contest} />
      ))}
      {conflicts.length > MOST_CONTESTS && <p>And with {count(conflicts.length - MOST_CONTESTS, 'more rule')}.</p>}
      <p class="quiet">Both are sent, and the model picks.</p>
    </Answer>
  );
}

export function Enforced({ enforced }: Partial<PageAnswers>) {
  const { status = 'prose-only', controls = [], why } = enforced ?? {};
  const backing = usePage().data.controls.filter(({ id }) => controls.includes(id));
  const [verdict, tone] = (
    { enforced: ['yes', 'good'], broken: ['control not live', 'error'], 'prose-only': ['prose only', 'note'] } as const
  )[status];
  return (
    <Answer question="Is it enforced?" verdict={verdict} tone={tone}>
      {backing.map((control) => (
        <p>
          The control <b>{control.id}</b> guards against <Prose text={control.guards} />. <PlaceLink place={control} />
        </p>
      ))}
      <p class="quiet">
        <Prose text={why ?? (backing.length === 0 ? 'No control backs it, so nothing can refuse.' : '')} />
      </p>
    </Answer>
  );
}

export function Followed({ rule, followed = [] }: { rule: PageRule } & Partial<PageAnswers>) {
  const question = 'Is it followed?';
  const [latest] = followed;
  if (!latest) {
    return (
      <Answer question={question} verdict="not measured">
        <Command line={`rulehold probe --from ${shellWord(placeName(rule))}`} />
      </Answer>
    );
  }
  return (
    <Answer question={question} verdict={`in ${latest.rate.events} of ${count(latest.rate.runs, 'run')}`}>
      {followed.map(({ rate, source, warnings }) => (
        <div class="followed">
          <p>
            {rate.name} <Figures {...rate} />
          </p>
          <Interval {...rate} />
          <Axis />
          <p class="footnote">{source}</p>
          {warnings.map((warning) => (
            <Notice text={warning} />
          ))}
        </div>
      ))}
    </Answer>
  );
}
