// The four things that decide what is sent, and the search.
import { type Page, usePage } from '../page.ts';
import type { View } from '../route.ts';
import { isBelow } from '../scene.ts';
import { count } from '../words.ts';
import { Icon } from './icon.tsx';
import { type Choice, Picker } from './picker.tsx';

const ROOT = 'the root';
const NO_FILE = 'no file yet';

/** One file of each group comes first, those that add most on top, so that the short list shows every difference. */
function filesToOffer({ data, scene }: Page): Choice[] {
  const reads = scene.host.starts[data.folders.indexOf(scene.folder)]?.reads ?? {};
  const offers = data.fileGroups.flatMap((files, group) => {
    const sources = data.lists[reads[group]?.sources ?? -1] ?? [];
    const added = new Set(sources.map((index) => data.sources[index]?.file)).size;
    const hint = added === 0 ? undefined : `adds ${count(added, 'file')}`;
    return files
      .filter((file) => isBelow(scene.folder, file))
      .map((value, at) => ({ value, hint, rank: Math.min(at, 1) * 2 + Number(added === 0) }));
  });
  return [{ value: '', label: NO_FILE }, ...offers.sort((a, b) => a.rank - b.rank)];
}

function Hosts() {
  const { data, scene, href } = usePage();
  return (
    <div class="field" role="group" aria-label="Agent">
      <span aria-hidden="true">Agent</span>
      <div class="segments">
        {data.hosts.map(({ id, name, evidence }) => (
          <a href={href({ host: id })} aria-current={id === scene.host.id} title={`${name}, ${evidence}`}>
            {name}
          </a>
        ))}
      </div>
    </div>
  );
}

function Contexts() {
  const { data, scene, go } = usePage();
  return (
    <div class="field picker">
      <label for="context">Context</label>
      <select id="context" value={scene.context} onChange={(event) => go({ context: event.currentTarget.value })}>
        {data.contexts.map(({ name }) => (
          <option value={name}>{name}</option>
        ))}
      </select>
      <Icon name="down" />
    </div>
  );
}

function Search() {
  const { route, go } = usePage();
  const label = route.view === 'stack' ? 'Search the rules' : 'Search the findings';
  const search = (text: string) => {
    document.querySelector('main')?.scrollTo(0, 0);
    go({ q: text || undefined }, 'replace');
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape') go({ q: undefined }, 'replace');
    else if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    document.querySelector<HTMLElement>(event.key === 'Escape' ? 'main' : 'main a.row, main a.place')?.focus();
  };
  return (
    <div class="search" role="search">
      <Icon name="search" />
      <input
        id="search"
        type="text"
        autocomplete="off"
        spellcheck={false}
        aria-label={label}
        placeholder={label}
        value={route.q ?? ''}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden="true">/</kbd>
    </div>
  );
}

/** A view offers only what makes a difference to it. */
const OFFERS: Record<View, ('start' | 'file' | 'context' | 'search')[]> = {
  stack: ['start', 'file', 'context', 'search'],
  findings: ['context', 'search'],
  order: ['context'],
  hooks: ['start'],
  measurements: [],
};

export function SettingBar() {
  const page = usePage();
  const { data, scene, route, go } = page;
  const offers = OFFERS[route.view];
  if (offers.length === 0) return null;
  return (
    <div class="setting">
      {offers.includes('start') && <Hosts />}
      {offers.includes('start') && (
        <Picker
          label="Started in"
          shown={scene.folder === '.' ? ROOT : scene.folder}
          choices={() => data.folders.map((value) => ({ value, label: value === '.' ? ROOT : undefined }))}
          onPick={(start) => go({ start })}
        />
      )}
      {offers.includes('file') && (
        <Picker
          label="Working on"
          shown={scene.file || NO_FILE}
          choices={() => filesToOffer(page)}
          onPick={(file) => go({ file })}
        />
      )}
      {offers.includes('context') && <Contexts />}
      {offers.includes('search') && <Search />}
    </div>
  );
}
