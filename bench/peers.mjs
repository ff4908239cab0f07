// The tools that rulehold is compared with, installed from npm into an ignored folder on first use.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT } from './place.mjs';

const VERSIONS = { 'cc-safety-net': '2.4.5', '@yawlabs/ctxlint': '0.14.1', 'claude-code-lint': '0.5.0' };
const FOLDER = path.join(PROJECT, '.tools/peers');

/** The peer's name with its version, and the script that starts it. */
export function peer(name) {
  const manifest = path.join(FOLDER, 'node_modules', name, 'package.json');
  const read = () => JSON.parse(fs.readFileSync(manifest, 'utf8'));
  if (!fs.existsSync(manifest) || read().version !== VERSIONS[name]) {
    fs.mkdirSync(FOLDER, { recursive: true });
    fs.writeFileSync(path.join(FOLDER, 'package.json'), JSON.stringify({ private: true, dependencies: VERSIONS }));
    execSync('npm install --prefix . --ignore-scripts --loglevel=error', { cwd: FOLDER, stdio: ['ignore', 2, 2] });
  }
  return { tool: `${name} ${VERSIONS[name]}`, script: path.join(path.dirname(manifest), Object.values(read().bin)[0]) };
}
