// Installs the dependencies if they are missing or stale, and builds. It needs only Node and npm.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

const inProject = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const modified = (name) => fs.statSync(inProject(name), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// Their output goes to standard error, so that a report on standard output can be piped.
const run = (command) => execSync(command, { cwd: inProject(''), stdio: ['ignore', 2, 2] });

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) run('npm ci --include=dev');
run('node scripts/build.mjs');
