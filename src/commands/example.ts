import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { tryGit } from '../system/git.ts';
import { installedPath } from '../system/installation.ts';
import { type Env, openMachine } from '../system/machine.ts';
import { withScratch, writeFiles } from '../workspace/scratch.ts';
import type { Streams } from './session.ts';

interface Place {
  cwd: string;
  env: Env;
}

/** Enough to find programs and draw in colour, and nothing that could point at the user's own agent files. */
const KEPT_VARIABLES = ['PATH', 'Path', 'SystemRoot', 'TERM', 'NO_COLOR', 'FORCE_COLOR', 'LANG', 'DISPLAY'];

/** Lays out the bundled example with a home and an `/etc` of its own, works there, and removes it. */
export function inExample(outer: Place & { streams: Streams }, work: (place: Place) => Promise<void>): Promise<void> {
  return withScratch(openMachine(outer.cwd, outer.env), (root) => {
    const files: Record<string, string> = parse(fs.readFileSync(installedPath('examples', 'shop.yaml'), 'utf8'));
    writeFiles(root, files);
    for (const name of Object.keys(files)) if (name.endsWith('.sh')) fs.chmodSync(path.join(root, name), 0o755);
    const home = path.join(root, 'home');
    const kept = Object.fromEntries(KEPT_VARIABLES.map((name) => [name, outer.env[name]]));
    const place = {
      cwd: path.join(root, 'repo'),
      env: { ...kept, HOME: home, USERPROFILE: home, RULEHOLD_SYSTEM_ROOT: root },
    };
    tryGit(place, ['init', '--quiet']);
    outer.streams.err('This is the bundled example, in a temporary folder.\n\n');
    return work(place);
  });
}
