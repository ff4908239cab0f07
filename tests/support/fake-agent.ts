import fs from 'node:fs';
import { scratch } from './scratch.ts';

/**
 * A place with a shell script for an agent. `$N` is the number of its start, from 1, and `$OUT` a folder that outlasts
 * the run. `args` runs it, one run at a time, with the records in `records/`.
 */
export function withFakeAgent(script, files = {}, options = {}) {
  const head = '#!/bin/sh\nOUT={{ROOT}}/out\necho >> "$OUT/starts"\nN=$(grep -c "" "$OUT/starts")\n';
  const place = scratch({ 'agent.sh': `${head}${script}\n`, 'out/starts': '', ...files }, options);
  const command = `${place.at('agent.sh')} {prompt}`;
  return {
    ...place,
    command,
    args: ['--command', command, '--parallel', '1', '--out', place.at('records'), '--yes'],
    starts: () => place.read('out/starts').length,
    records: (name = 'records/runs.jsonl') =>
      fs
        .readFileSync(place.at(name), 'utf8')
        .split('\n')
        .filter((line) => line.endsWith('}'))
        .map((line) => JSON.parse(line)),
  };
}
