import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { servePage } from '../../src/ui/server.ts';

export const EXAMPLE = parse(fs.readFileSync(path.resolve(import.meta.dirname, '../../examples/shop.yaml'), 'utf8'));

/** Serves the page of a scratch machine until the test ends. */
export async function serve(place, options = {}) {
  const server = await servePage(place.machine, options);
  onTestFinished(server.close);
  return server;
}

/** Runs `ui --out`, and returns the report, the file and the data in it. */
export async function writePage(place, args = []) {
  const report = await place.json(['ui', '--out', place.at('page.html'), ...args]);
  const html = place.read('page.html');
  return { report, html, data: JSON.parse(html.match(/<script id="data"[^>]*>(.*?)<\/script>/s)[1]) };
}

/** docs/agent-precedence.md with these probes in it. */
export const probeRecord = (...probes) =>
  probes
    .map((probe) => ({
      version: 1,
      kind: 'rules',
      plan: '5f0c2a91d3be',
      date: new Date().toISOString().slice(0, 10),
      agent: { command: 'scripted-agent {prompt}' },
      hostVersions: [],
      models: [],
      runs: 20,
      prompt: 'Add a helper.',
      padding: 0,
      control: false,
      rules: [],
      files: [],
      ...probe,
    }))
    .map((probe) => `<!-- rulehold:probe ${JSON.stringify(probe)} -->\n<!-- /rulehold:probe -->\n`)
    .join('\n');
