import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { findChromium, launchChromium } from '../../scripts/chromium.mjs';
import { measure, median, timeNode } from '../measure.mjs';
import { BIN, monorepo, withPlace } from '../place.mjs';

const RUNS = 5;
const QUERY = 'validate field f1';
const tool = 'rulehold';

/** The same rules as a monorepo has, in 40 files that are all sent at the start. */
function allAtStart(files) {
  const texts = Object.entries(files).flatMap(([name, text]) => (name.endsWith('.md') ? [text] : []));
  const share = (part) => texts.filter((_, at) => at % 40 === part).join('\n');
  return Object.fromEntries(
    Array.from({ length: 40 }, (_, part) => [
      `repo/.claude/rules/r${part}.md`,
      share(part).replaceAll('4 spaces', '2 spaces'),
    ]),
  );
}

/** Runs in the page: the time since navigation, once what has been drawn is painted. */
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));

/** Runs in the page: for each letter, the time from the input event to the next paint. */
async function typeLetters(query) {
  const field = document.getElementById('search');
  const times = [];
  for (const letter of query) {
    const start = performance.now();
    field.value += letter;
    field.dispatchEvent(new Event('input'));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 50));
  }
  return times;
}

async function visit(browser, url) {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  await page.goto(url);
  const openMs = await page.evaluate(painted);
  const openCpu = await cpuMs();
  const rows = await page.locator('a.row').count();
  const before = await cpuMs();
  const keyMs = await page.evaluate(typeLetters, QUERY);
  const keyCpu = ((await cpuMs()) - before) / QUERY.length;
  const marks = await page.locator('mark').count();
  await page.close();
  return { openMs, openCpu, keyMs, keyCpu, worked: rows > 0 && marks > 0 };
}

/** From starting `rulehold ui` until it has answered the first request for the page. */
async function timeServer({ cwd, env }) {
  const bare = timeNode({ cwd, env }, ['-e', '0']).ms;
  const start = performance.now();
  const server = spawn(process.execPath, [BIN, 'ui', '--no-open', '--format', 'json'], { cwd, env });
  try {
    const [printed] = await once(server.stdout, 'data');
    await (await fetch(JSON.parse(printed).url)).text();
    const ms = performance.now() - start;
    return { ms, ratio: ms / bare };
  } finally {
    server.kill();
  }
}

async function inTurn(count, work) {
  const results = [];
  while (results.length < count) results.push(await work());
  return results;
}

async function rowsFor(browser, place, size) {
  const file = path.join(place.root, 'page.html');
  const args = [BIN, 'ui', '--out', file, '--format', 'json'];
  const didTheJob = ({ status, stdout }) => status === 0 && JSON.parse(stdout).rules >= 10_000;
  const written = measure(place, { job: `ui --out: ${size}`, tool, args, runs: 3, didTheJob });
  if (written.failed) return [written];
  const served = await inTurn(3, () => timeServer(place));
  const visits = await inTurn(RUNS, () => visit(browser, pathToFileURL(file).href));
  const failed = visits.some(({ worked }) => !worked);
  const typical = (pick) => Math.round(median(visits.map(pick)));
  const openNote = `main thread ${typical(({ openCpu }) => openCpu)} ms CPU`;
  const keyNote = `main thread ${typical(({ keyCpu }) => keyCpu)} ms CPU; slowest ${typical(({ keyMs }) => Math.max(...keyMs))} ms`;
  return [
    { ...written, note: `${(fs.statSync(file).size / 1e6).toFixed(1)} MB` },
    {
      job: `ui, start to first answer: ${size}`,
      tool,
      ms: median(served.map(({ ms }) => ms)),
      ratio: median(served.map(({ ratio }) => ratio)),
    },
    { job: `page, open to paint: ${size}`, tool, ms: typical(({ openMs }) => openMs), note: openNote, failed },
    { job: `page, key to paint: ${size}`, tool, ms: typical(({ keyMs }) => median(keyMs)), note: keyNote, failed },
  ];
}

export default async function* page() {
  if (!findChromium()) return yield { job: 'page', tool, note: 'skipped: Chromium is not on the PATH' };
  const spread = monorepo(264, 5000);
  const browser = await launchChromium();
  try {
    yield* await withPlace(allAtStart(spread), (place) => rowsFor(browser, place, '10,000 rules at the start'));
    yield* await withPlace(spread, (place) => rowsFor(browser, place, '10,000 rules in 264 folders'));
  } finally {
    await browser.close();
  }
}
