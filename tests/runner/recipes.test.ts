import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { withFakeAgent } from '../support/fake-agent.ts';

const recipe = (name) => fs.readFileSync(new URL(`../../recipes/${name}`, import.meta.url), 'utf8');

/** Runs each shard's own shell line, with a fake agent for the host and fewer runs, and returns the merged source. */
async function runShards(line, variablesOfShards, folder) {
  const place = withFakeAgent('echo work > work.txt');
  for (const variables of variablesOfShards) {
    const script = line.replace('exec rulehold', 'rulehold').replace('"/records', '"$RUNNER_TEMP/records');
    const env = { ...place.env, RUNNER_TEMP: place.root, ...variables };
    const words = execFileSync('sh', ['-c', `rulehold() { printf '%s\\n' "$@"; }; ${script}`], {
      env,
      encoding: 'utf8',
    });
    const args = words
      .trim()
      .replace(/--max-cost\n\d+\n/, '')
      .split('\n');
    expect((await place.run([...args, '--command', place.command, '--runs', '4'])).status).toBe(0);
  }
  return (await place.json(['probe', 'report', place.at(folder)])).probes[0].source;
}

test('the shards of the Actions matrix cover the plan', async () => {
  const { strategy, steps } = parse(recipe('github-actions-shards.yml')).jobs.shard;
  const shards = strategy.matrix.shard.map((index, _, all) => ({ SHARD: `${index}/${all.length}` }));
  const { run } = steps.find((step) => step.env?.SHARD);
  expect(await runShards(run, shards, 'records')).toMatchObject({ runs: 4, missing: 0 });
});

test('the shards of the Indexed Job cover the plan', async () => {
  const { completions, template } = parseAllDocuments(recipe('kubernetes-shards.yaml'))[1].toJS().spec;
  const shards = Array.from({ length: completions }, (_, index) => ({ JOB_COMPLETION_INDEX: String(index) }));
  expect(await runShards(template.spec.containers[0].args[0], shards, 'records')).toMatchObject({
    runs: 4,
    missing: 0,
  });
});
