// All that says what is on screen lives after the `#`, so that any view can be linked to, in the offline file too.
import { useEffect, useState } from 'preact/hooks';

export const VIEWS = ['stack', 'findings', 'order', 'hooks', 'measurements'] as const;
export type View = (typeof VIEWS)[number];

const KEYS = ['host', 'start', 'file', 'context', 'layer', 'check', 'q', 'rule'] as const;

/** An absent key stands for the page's default. */
export type Route = { view: View } & Partial<Record<(typeof KEYS)[number], string>>;

function parseRoute(hash: string): Route {
  const [name, ...query] = hash.replace(/^#\/?/, '').split('?');
  const given = new URLSearchParams(query.join('?'));
  const route: Route = { view: VIEWS.find((view) => view === name) ?? 'stack' };
  for (const key of KEYS) route[key] = given.get(key) ?? undefined;
  return route;
}

export function hashOf(route: Route): string {
  const pairs = KEYS.flatMap((key) => (route[key] === undefined ? [] : [[key, route[key]]]));
  const query = new URLSearchParams(pairs).toString().replace(/%2F|%3A|%7E/g, decodeURIComponent);
  return `#/${route.view}${query && `?${query}`}`;
}

/** `replace` leaves no step in the history: for typing, and for walking through rules. */
export type Go = (change: Partial<Route>, how?: 'replace') => void;

export function useRoute(): [Route, Go] {
  const [route, setRoute] = useState(() => parseRoute(location.hash));
  useEffect(() => {
    const read = () => setRoute(parseRoute(location.hash));
    addEventListener('hashchange', read);
    return () => removeEventListener('hashchange', read);
  }, []);
  const go: Go = (change, how) => {
    const next = { ...route, ...change };
    setRoute(next);
    try {
      history[how === 'replace' ? 'replaceState' : 'pushState'](null, '', hashOf(next));
    } catch {
      // Safari limits how often the address may change. The next change catches up.
    }
  };
  return [route, go];
}
