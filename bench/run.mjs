// `npm run bench [-- SCENARIO...]` prints a Markdown table. A scenario is a file in scenarios/ that yields rows.
import fs from 'node:fs';
import os from 'node:os';

const known = fs.readdirSync(new URL('scenarios', import.meta.url)).map((name) => name.replace(/\.mjs$/, ''));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no scenario "${unknown}". Use one of: ${known.join(', ')}.`);
  process.exit(2);
}

const figure = (number, digits = 0) =>
  number?.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? '';

console.log(`Node ${process.version}, ${os.type()}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}\n`);
console.log('| Job | Tool | ms | × `node -e 0` | Peak MB | Note |\n|---|---|--:|--:|--:|---|');
for (const name of chosen) {
  const { default: scenario } = await import(`./scenarios/${name}.mjs`);
  for await (const { job, tool, ms, ratio, peakMb, note = '', failed } of scenario()) {
    console.log(`| ${[job, tool, figure(ms), figure(ratio, ratio < 10 ? 2 : 0), figure(peakMb), note].join(' | ')} |`);
    if (failed && tool === 'rulehold') process.exitCode = 1;
  }
}
