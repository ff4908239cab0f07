import { useMemo } from 'preact/hooks';
import type { PageFinding, PageLocation } from '../data.ts';
import { usePage } from '../page.ts';
import { Empty } from '../parts/blocks.tsx';
import { Lazy } from '../parts/lazy.tsx';
import { LayerName, Marked, PlaceLink, Prose, Tag } from '../parts/text.tsx';
import { layerOf } from '../scene.ts';
import { count, figure, hasAll, placeName } from '../words.ts';

const FINDING_HEIGHT = 210;
const MOST_SIDES = 6;

function Side({ location }: { location: PageLocation }) {
  const { data, ruleAt } = usePage();
  const rule = data.rules[ruleAt.get(placeName(location)) ?? -1];
  const { label, excerpt } = location;
  const layer = rule?.layer ?? layerOf(data, location.file);
  const code = excerpt.join('\n');
  return (
    <div class="side" data-layer={layer}>
      <p class="origin">
        {layer && <LayerName layer={layer} />} <PlaceLink place={location} />
        {label && (
          <span class="label quiet">
            <Prose text={label} />
          </span>
        )}
      </p>
      {rule ? (
        <p dir="auto">
          <Prose text={rule.leadIn?.endsWith(':') ? `${rule.leadIn} ${rule.text}` : rule.text} />
        </p>
      ) : (
        code.trim() !== '' && (
          <pre>
            <Marked text={excerpt.length === 1 ? code.trim() : code} />
          </pre>
        )
      )}
    </div>
  );
}

function FindingCard({ check, severity, message, remedy, locations, hosts = [], modelJudged }: PageFinding) {
  const names = usePage().data.hosts.flatMap(({ id, name }) => (hosts.includes(id) ? name : []));
  return (
    <article class="card finding">
      <h2>
        <Tag tone={severity}>{severity}</Tag> {check} {modelJudged && <Tag>judged by a model</Tag>}
        <span class="quiet">{names.join(', ')}</span>
      </h2>
      <p>
        <Prose text={message} />
      </p>
      <div class="sides">
        {locations.slice(0, MOST_SIDES).map((location) => (
          <Side location={location} />
        ))}
      </div>
      {locations.length > MOST_SIDES && <p class="quiet">And {count(locations.length - MOST_SIDES, 'more place')}.</p>}
      <p class="remedy">
        <Prose text={remedy} />
      </p>
    </article>
  );
}

const wordsOf = ({ check, message, locations }: PageFinding): string =>
  [check, message, ...locations.flatMap((location) => [placeName(location), ...location.excerpt])]
    .join('\n')
    .toLowerCase();

export function FindingsView() {
  const { scene, route, href, terms } = usePage();
  const { findings, hidden } = scene.verdicts;
  const words = useMemo(() => findings.map(wordsOf), [findings]);
  const hiddenNote = hidden > 0 && `The baseline and inline comments hide ${count(hidden, 'more finding')}.`;
  if (findings.length === 0) {
    return (
      <Empty title="No findings." run={['rulehold check --list']}>
        {hiddenNote} To see what was checked:
      </Empty>
    );
  }
  const checks = Map.groupBy(findings, ({ check }) => check);
  const chosen = checks.has(route.check ?? '') ? route.check : undefined;
  const shown = findings.filter(({ check }, at) => (chosen ?? check) === check && hasAll(terms, words[at] ?? ''));
  const totals = Array.from(
    Map.groupBy(findings, ({ severity }) => severity),
    ([severity, alike]) => count(alike.length, severity),
  );
  return (
    <>
      <div class="summary">
        <p class="lead">
          <b>{new Intl.ListFormat('en-GB').format(totals)}</b>
          <span class="quiet">{hiddenNote || 'for every agent, start folder and file'}</span>
        </p>
        <div class="chips">
          {Array.from(checks, ([check, alike]) => (
            <a href={href({ check: check === chosen ? undefined : check })} aria-current={check === chosen}>
              <span class={`dot ${alike[0]?.severity}`} /> <b>{check}</b> {figure(alike.length)}
            </a>
          ))}
          {chosen !== undefined && <a href={href({ check: undefined })}>Show all checks</a>}
        </div>
      </div>
      <Lazy items={shown} heightOf={() => FINDING_HEIGHT} draw={(finding) => <FindingCard {...finding} />} />
      {shown.length === 0 && <Empty title={`No finding has “${route.q}”.`} />}
    </>
  );
}
