// `npm start`: installs and builds, then runs rulehold on the folder of `-C DIR`, or else on the bundled example.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

await import('./set-up.mjs');

const bin = fileURLToPath(new URL('../dist/rulehold.cjs', import.meta.url));
const args = process.argv.slice(2);
const namesFolder = args.some((arg) => arg.startsWith('-C'));
// npm moves to the package's folder, but a relative path was typed where npm was started.
const cwd = process.env.INIT_CWD ?? process.cwd();
const { status } = spawnSync(process.execPath, [bin, ...(namesFolder ? [] : ['--example']), ...args], {
  cwd,
  stdio: 'inherit',
});
process.exitCode = status ?? 2;
