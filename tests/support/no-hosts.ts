import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const HOST_NAMES = /^(claude|codex|gemini|copilot|opencode|cursor-agent)(\.(exe|cmd|ps1))?$/i;

const namesIn = (folder) =>
  fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder) : [];

/** A folder of links to all that `folder` holds but the hosts: it may well hold git and node too. */
function withoutHosts(folder) {
  const names = namesIn(folder);
  if (!names.some((name) => HOST_NAMES.test(name))) return [folder];
  if (process.platform === 'win32') return [];
  const links = fs.mkdtempSync(path.join(os.tmpdir(), 'rulehold-path-'));
  process.on('exit', () => fs.rmSync(links, { recursive: true, force: true }));
  for (const name of names.filter((one) => !HOST_NAMES.test(one))) {
    fs.symlinkSync(path.join(folder, name), path.join(links, name));
  }
  return [links];
}

export const hidingHosts = (searchPath) =>
  searchPath
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .flatMap(withoutHosts)
    .join(path.delimiter);

// As a vitest setup file, this keeps every test from finding, and so from starting, the contributor's own agent.
process.env.PATH = hidingHosts(process.env.PATH ?? '');
