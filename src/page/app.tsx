import type { ComponentType } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { PageData, PageFinding } from './data.ts';
import { useKeys } from './keys.ts';
import { type Page, PageContext } from './page.ts';
import { Empty } from './parts/blocks.tsx';
import { Header, TITLES } from './parts/header.tsx';
import { Notices } from './parts/notices.tsx';
import { SettingBar } from './parts/setting-bar.tsx';
import { hashOf, useRoute, type View, VIEWS } from './route.ts';
import { RulePanel } from './rule/panel.tsx';
import { UndoBar } from './rule/undo-bar.tsx';
import { sceneOf } from './scene.ts';
import { useServer } from './server.ts';
import { Outline } from './stack/outline.tsx';
import { StackView } from './stack/view.tsx';
import { FindingsView } from './views/findings.tsx';
import { HooksView } from './views/hooks.tsx';
import { MeasurementsView } from './views/measurements.tsx';
import { OrderView } from './views/order.tsx';
import { placeName, termsOf } from './words.ts';

const BODIES: Record<View, ComponentType> = {
  stack: StackView,
  findings: FindingsView,
  order: OrderView,
  hooks: HooksView,
  measurements: MeasurementsView,
};

const Waiting = () => <Empty title="Checking the repository…" />;

function byPlace(findings: readonly PageFinding[]): Page['findingsAt'] {
  const found: Page['findingsAt'] = new Map();
  for (const finding of findings)
    for (const place of new Set(finding.locations.map(placeName))) {
      if (!found.get(place)?.push(finding)) found.set(place, [finding]);
    }
  return found;
}

export function App({ first, revision }: { first: PageData; revision?: number }) {
  const [data, server] = useServer(first, revision);
  const [route, go] = useRoute();
  const { view, host, start, file, context, q, rule } = route;
  const scene = useMemo(() => sceneOf(data, route), [data, host, start, file, context]);
  const terms = useMemo(() => termsOf(q), [q]);
  const ruleAt = useMemo(() => new Map(data.rules.map((own, at) => [placeName(own), at] as const).reverse()), [data]);
  const findingsAt = useMemo(() => byPlace(scene.verdicts.findings), [scene.verdicts]);
  const href: Page['href'] = (change) => hashOf({ ...route, ...change });

  useEffect(() => void (document.title = `${TITLES[view]} · ${data.name} · rulehold`), [view, data.name]);
  useKeys({
    ...Object.fromEntries(VIEWS.map((name, at) => [at + 1, () => go({ view: name, rule: undefined, q: undefined })])),
    '/': () => document.getElementById('search')?.focus(),
    Escape: () => rule !== undefined && go({ rule: undefined }),
  });

  // What a draft lacks must not look like a clean result.
  const isWaiting =
    data.isDraft && (view === 'findings' || view === 'order' || (start ?? scene.folder) !== scene.folder);
  const Body = isWaiting ? Waiting : BODIES[view];
  const selected = ruleAt.get(rule ?? '');
  return (
    <PageContext.Provider value={{ data, scene, route, go, href, terms, ruleAt, findingsAt, server }}>
      <header>
        <Header />
        <SettingBar />
      </header>
      <div class="columns">
        <main key={view} tabIndex={0}>
          <div class="sheet">
            <h1 class="unseen">{TITLES[view]}</h1>
            <Notices />
            <Body />
          </div>
        </main>
        {selected === undefined ? view === 'stack' && <Outline /> : <RulePanel index={selected} />}
      </div>
      <UndoBar />
    </PageContext.Provider>
  );
}
