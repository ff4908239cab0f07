// Fits the weights of the likely-clash score, and writes them into the source.
// usage: node scripts/clash-weights/run.mjs CORPUS
// CORPUS holds one folder for each repository. None of its text is shipped.
import fs from 'node:fs';
import path from 'node:path';
import { examplesWith } from './examples.mjs';
import { fit } from './fit.mjs';
import { ROOT, source } from './source.mjs';

const [corpus] = process.argv.slice(2);
if (!corpus || !fs.existsSync(corpus)) {
  console.error('Give a folder of repositories: node scripts/clash-weights/run.mjs CORPUS');
  process.exit(2);
}

/** As `rowFrom` in score.ts reads it. */
function written(row) {
  const step = Math.ceil((1e5 * Math.max(...row.map(Math.abs))) / 127) / 1e5;
  const entries = Int8Array.from(row, (value) => Math.round(value / step));
  return `${step} ${Buffer.from(entries.buffer).toString('base64')}`;
}

const table = (lines) => `\`\n${lines.join('\n').replace(/[\\`]|\$\{/g, '\\$&')}\n\``;

const examples = examplesWith(corpus);
const { layers, signs } = fit(source, examples);
fs.writeFileSync(
  path.join(ROOT, 'src/markdown/compare/likely/weights.ts'),
  `// Written by scripts/clash-weights/run.mjs.

/** The output row, then the rows for a rule's own summary, then as many for the other rule's. */
export const LAYERS = ${table([layers.output, ...layers.own, ...layers.other].map(written))};

export const SIGNS = ${table([...signs].map(([sign, row]) => `${sign} = ${written(row)}`))};
`,
);
console.log(`Fitted ${signs.size} signs to ${examples.length} examples.`);
