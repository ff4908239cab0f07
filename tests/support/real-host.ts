import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HOSTS, hostById } from '../../src/hosts/registry.ts';
import { playScript } from '../../src/hosts/stand-in/play.ts';
import { openMachine } from '../../src/system/machine.ts';
import { scratch } from './scratch.ts';

export { step } from '../../src/hosts/stand-in/script.ts';

const { REAL_HOSTS_BIN, PRIVATE_ETC } = process.env;
if (!REAL_HOSTS_BIN) throw new Error('Real hosts are started only through `npm run test:hosts`, which isolates them.');

const RUNNABLE = HOSTS.filter((host) => host.driver);
export const REAL_HOSTS = RUNNABLE.map((host) => host.id);

/** Whether a place's `etc/` can be shown to a host as `/etc`. Skip a test that needs it with `test.runIf`. */
export const hasPrivateEtc = PRIVATE_ETC !== undefined;

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** A script that starts the pinned host with the place's `etc/` folders mounted over those of `/etc`. */
function launcher(root, executable) {
  const program = quoted(path.join(REAL_HOSTS_BIN, executable));
  if (!hasPrivateEtc) return `#!/bin/sh\nexec ${program} "$@"\n`;
  const mountThenRun = `for name in ${PRIVATE_ETC}; do [ ! -d "$0/$name" ] || mount --bind "$0/$name" "/etc/$name" || exit; done; exec "$@"`;
  return `#!/bin/sh\nexec unshare --mount sh -c ${quoted(mountThenRun)} ${quoted(path.join(root, 'etc'))} ${program} "$@"\n`;
}

/** The variables under which rulehold finds the pinned hosts, and no others: `place.run(args, { env: hostEnv(place) })`. */
export function hostEnv(place) {
  const bin = place.at('hosts-bin');
  if (!fs.existsSync(bin)) {
    fs.mkdirSync(bin);
    for (const { driver } of RUNNABLE) {
      fs.writeFileSync(path.join(bin, driver.executable), launcher(place.root, driver.executable), { mode: 0o755 });
    }
  }
  return {
    PATH: place.env.PATH.startsWith(bin) ? place.env.PATH : [bin, place.env.PATH].join(path.delimiter),
    LANG: 'C.UTF-8',
    // Copilot unpacks 235 MB on its first start.
    COPILOT_CACHE_HOME: path.join(os.tmpdir(), 'rulehold-copilot-cache'),
  };
}

/** `scratch`, with the pinned hosts on its PATH. */
export function hostScratch(files = {}, options = {}) {
  const place = scratch(files, options);
  Object.assign(place.env, hostEnv(place));
  return place;
}

/**
 * Plays a script through a real host, in a place from `scratch` or `hostScratch`. Options are those of `playScript`,
 * with `env` and `cwd` (such as `repo/src`). Throws unless the host finishes, or `mayFail` is set.
 */
export async function play(hostId, place, script, { env = {}, cwd = '', mayFail = false, ...options } = {}) {
  const machine = openMachine(cwd ? place.at(cwd) : place.cwd, { ...place.env, ...hostEnv(place), ...env });
  const played = await playScript(hostById(hostId), machine, script, options);
  if (played.ending === 'finished' || mayFail) return played;
  throw new Error(`${hostId} ${played.ending}: ${played.error}\n${played.stderr}`);
}
