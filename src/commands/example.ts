import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'yaml';
import { tryGit } from '../system/git.ts';
import { installedPath } from '../system/installation.ts';
import type { Env } from '../system/machine.ts';
import type { Streams } from './session.ts';

/** Enough to find programs and draw in colour, and nothing that could point at the user's own agent files. */
const KEPT_VARIABLES = ['PATH', 'Path', 'SystemRoot', 'TERM', 'NO_COLOR', 'FORCE_COLOR', 'LANG', 'DISPLAY'];

/** Lays out the bundled example with a home and an `/etc` of its own, works there, and removes it. */
export async function inExample(
  outer: { env: Env; streams: Streams },
  work: (place: { cwd: string; env: Env }) => Promise<void>,
): Promise<void> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rulehold-example-')));
  try {
    const files: Record<string, string> = parse(fs.readFileSync(installedPath('examples', 'shop.yaml'), 'utf8'));
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      fs.writeFileSync(path.join(root, name), text, { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
    }
    const home = path.join(root, 'home');
    const kept = Object.fromEntries(KEPT_VARIABLES.map((name) => [name, outer.env[name]]));
    const place = {
      cwd: path.join(root, 'repo'),
      env: { ...kept, HOME: home, USERPROFILE: home, RULEHOLD_SYSTEM_ROOT: root },
    };
    tryGit(place, ['init', '--quiet']);
    outer.streams.err('This is the bundled example, in a temporary folder. For your own, use -C DIR.\n\n');
    await work(place);
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}
