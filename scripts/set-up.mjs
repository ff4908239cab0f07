// Installs the dependencies if they are missing or stale, and builds. It needs only Node and npm.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

const project = fileURLToPath(new URL('..', import.meta.url));

function readJson(name) {
  const file = `${project}/${name}`;
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined;
}

function isInstalled() {
  const { dependencies, devDependencies } = readJson('package.json');
  const locked = readJson('package-lock.json').packages;
  return Object.keys({ ...dependencies, ...devDependencies }).every(
    (name) => readJson(`node_modules/${name}/package.json`)?.version === locked[`node_modules/${name}`].version,
  );
}

// Under `npm install --global`, a nested install would inherit global mode and leave out the build tools.
const env = { ...process.env, npm_config_global: 'false', npm_config_dry_run: 'false' };
// Output goes to standard error, so that a report on standard output can be piped.
const run = (command) => execSync(command, { cwd: project, env, stdio: ['ignore', 2, 2] });

if (!isInstalled()) run('npm ci --include=dev --ignore-scripts --loglevel=error');
run('node scripts/build.mjs');
