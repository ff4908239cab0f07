import { useLayoutEffect, useState } from 'preact/hooks';
import { usePage } from '../page.ts';
import { type View, VIEWS } from '../route.ts';
import { figure } from '../words.ts';
import { Icon } from './icon.tsx';

export const TITLES: Record<View, string> = {
  stack: 'Stack',
  findings: 'Findings',
  order: 'Order',
  hooks: 'Hooks',
  measurements: 'Measurements',
};

const THEME_KEY = 'rulehold-theme';

/** Storage is barred for a local file in some browsers. The choice then lasts until the page closes. */
function storedTheme(theme?: string): string | undefined {
  try {
    if (theme) localStorage.setItem(THEME_KEY, theme);
    return localStorage.getItem(THEME_KEY) ?? undefined;
  } catch {
    return theme;
  }
}

function ThemeSwitch() {
  const [theme, setTheme] = useState(() => storedTheme());
  useLayoutEffect(() => void (document.documentElement.style.colorScheme = theme ?? ''), [theme]);
  const flip = () => {
    const isDark = theme === undefined ? matchMedia('(prefers-color-scheme: dark)').matches : theme === 'dark';
    setTheme(storedTheme(isDark ? 'light' : 'dark'));
  };
  return (
    <button type="button" class="bare" aria-label="Switch between light and dark" onClick={flip}>
      <Icon name="theme" />
    </button>
  );
}

function Status() {
  const { data, server } = usePage();
  const scope = data.repoOnly ? ', repository only' : '';
  if (!server) return <span class="status">Offline copy{scope}</span>;
  const activity = data.isDraft ? 'Checking…' : `Live${scope}`;
  return (
    <span class={`status ${server.isConnected ? 'live' : 'stopped'}`} role="status">
      {server.isConnected ? activity : 'Stopped'}
    </span>
  );
}

export function Header() {
  const { data, scene, route, href } = usePage();
  const { findings } = scene.verdicts;
  const counts: Partial<Record<View, number>> = {
    findings: findings.length,
    hooks: scene.setup.hooks.length,
    measurements: data.measurements.length,
  };
  return (
    <div class="top">
      <div class="brand" title={`rulehold ${data.version}`}>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path data-layer="managed" d="M2 3h12" />
          <path data-layer="user" d="M2 8h7" />
          <path data-layer="project" d="M2 13h10" />
        </svg>
        <b>rulehold</b>
        <span class="repository">{data.name}</span>
      </div>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a href={href({ view, rule: undefined, q: undefined })} aria-current={view === route.view && 'page'}>
            {TITLES[view]}
            {Boolean(counts[view]) && (
              <span class={`tag ${(view === 'findings' && findings[0]?.severity) || 'note'}`}>
                {figure(counts[view] ?? 0)}
              </span>
            )}
          </a>
        ))}
      </nav>
      <Status />
      <ThemeSwitch />
    </div>
  );
}
