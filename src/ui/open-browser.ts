import { spawn } from 'node:child_process';
import type { Machine } from '../system/machine.ts';

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** A failure goes unreported, since the address has been printed. The browser outlives this process. */
export function openBrowser({ platform, env }: Machine, url: string): void {
  // With no display, xdg-open would start a text browser in the user's terminal.
  if (!OPENERS[platform] && !env['DISPLAY'] && !env['WAYLAND_DISPLAY'] && !env['BROWSER']) return;
  const [command, ...args] = OPENERS[platform] ?? ['xdg-open'];
  spawn(command, [...args, url], { env, detached: true, stdio: 'ignore' })
    .on('error', () => undefined)
    .unref();
}
