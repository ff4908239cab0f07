// Runs the tests that start real hosts. Further arguments go to vitest.
// The pinned hosts are installed into .tools/, unless HOSTS_BIN names a folder that holds their executables.
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const TOOLS = '.tools';
const JAIL = path.resolve(fileURLToPath(new URL('jail.sh', import.meta.url)));

/** Each host is pinned to the version that its behaviour was observed on. */
async function pinnedHosts() {
  const outfile = path.resolve(TOOLS, 'registry.mjs');
  const options = { bundle: true, platform: 'node', format: 'esm', packages: 'external' };
  await build({ ...options, entryPoints: ['src/hosts/registry.ts'], outfile });
  const { HOSTS } = await import(pathToFileURL(outfile).href);
  return Object.fromEntries(
    HOSTS.filter((host) => host.driver).map((host) => [host.driver.npmPackage, host.observedVersion]),
  );
}

async function installHosts() {
  const manifest = JSON.stringify({ private: true, dependencies: await pinnedHosts() });
  const stamp = path.join(TOOLS, 'node_modules', '.installed');
  if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== manifest) {
    fs.writeFileSync(path.join(TOOLS, 'package.json'), manifest);
    execSync('npm install --prefix . --no-audit --no-fund --no-package-lock', { cwd: TOOLS, stdio: 'inherit' });
    fs.writeFileSync(stamp, manifest);
  }
  return path.join(TOOLS, 'node_modules', '.bin');
}

/** The words that start a command in the jail, or none where the system allows no namespaces. */
function jailCommand(options) {
  const namespaces = ['--net', '--mount', '--pid', '--fork', '--kill-child', '--mount-proc', 'sh', JAIL];
  const flags = process.getuid?.() === 0 ? namespaces : ['--map-root-user', ...namespaces];
  return spawnSync('unshare', [...flags, 'true'], options).status === 0 ? ['unshare', ...flags] : [];
}

const given = process.env.HOSTS_BIN && path.resolve(process.env.HOSTS_BIN);
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const hostsBin = given || path.resolve(await installHosts());

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'rulehold-hosts-'));
const kept = ['PATH', 'TERM', 'NO_COLOR', 'CI', 'TMPDIR', 'TEMP', 'SystemRoot'].map((name) => [
  name,
  process.env[name],
]);
const env = { ...Object.fromEntries(kept), HOME: home, USERPROFILE: home, LANG: 'C.UTF-8', REAL_HOSTS_BIN: hostsBin };

const jail = jailCommand({ env });
if (jail.length === 0) {
  console.error('This system allows no private /etc or network. The hosts get scratch homes, but they can reach the');
  console.error("network and read this machine's managed settings. Tests that need their own /etc are skipped.");
}
const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--project', 'real-hosts'];
const [program, ...args] = [...jail, ...vitest, ...process.argv.slice(2)];
// Ctrl-C reaches vitest too. This process stays to clean up.
process.on('SIGINT', () => undefined);
process.exitCode = spawnSync(program, args, { env, stdio: 'inherit' }).status ?? 1;
fs.rmSync(home, { recursive: true, force: true });
