// Every view, in the offline file.
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { writePage } from '../support/page.ts';
import { scratch } from '../support/scratch.ts';
import { eventually, pick, textsOf, useBrowser } from './browser.ts';
import { shop } from './shop.ts';

const open = useBrowser();

async function openFile(place, hash = '', options = {}) {
  await writePage(place);
  return open(pathToFileURL(place.at('page.html')).href + hash, options);
}

const SENT = ':is(.part.start, .part.added) a.row .words';

describe('the stack', () => {
  test('is in the order sent, with what did not load and why', async () => {
    const page = await openFile(await shop());
    await textsOf(page, '.part.start .source-head .layer').toEqual([
      'managed',
      'user',
      'project',
      'project',
      'local',
      'memory',
    ]);
    await textsOf(page, '.chips .layer').toEqual(['managed', 'user', 'project', 'local', 'memory']);
    await textsOf(page, '.part.waiting a.row .words').toEqual(['Validate every body.']);
    await textsOf(page, '.part.omitted .reason .tag').toEqual(['bad import', 'shadowed']);
    await textsOf(page, '.part.omitted a.row .words').toEqual(['Mock the gateway.', 'Add a changelog entry.']);
  });

  test('says at the top how much is not sent, and jumps there', async () => {
    const page = await openFile(await shop(), '', { viewport: { width: 1280, height: 500 } });
    await textsOf(page, '.further button').toEqual(['1 file sent on a read', '2 files not loaded']);
    await textsOf(page, '.outline .omitted h2').toEqual(['Not loaded: bad import', 'Not loaded: shadowed']);
    await page.getByRole('button', { name: '2 files not loaded' }).click();
    await eventually(async () => (await page.locator('#omitted').boundingBox()).y).toBeLessThan(300);
  });

  test('switches file, start folder, context and host, and its link brings all that back', async () => {
    const page = await openFile(await shop());
    await pick(page, 'Working on', 'orders');
    await textsOf(page, '.part.added a.row .words').toEqual(['Validate every body.']);
    await pick(page, 'Started in', 'api');
    await textsOf(page, '.part.start a.row .words').toContain('Validate every body.');
    await page.getByLabel('Context').selectOption('runner');
    await page.getByRole('link', { name: 'Codex' }).click();
    await textsOf(page, SENT).toEqual(['Add a changelog entry.', 'Report the branch.']);
    expect(new URL(page.url()).hash).toBe('#/stack?host=codex&start=api&file=api/orders.ts&context=runner');
    await textsOf(await open(page.url()), SENT).toEqual(['Add a changelog entry.', 'Report the branch.']);
    await page.goBack();
    await textsOf(page, SENT).toContain('Never push.');
  });

  test('narrows to a search, keeping the "Never:" of an item, and to a layer', async () => {
    const page = await openFile(await shop());
    await page.keyboard.press('/');
    await page.keyboard.type('CARD log');
    await textsOf(page, 'a.row .words').toEqual(['Never: log card numbers']);
    await textsOf(page, 'mark').toEqual(['log', 'card']);
    await page.keyboard.type(' (x');
    await textsOf(page, '.empty code').toEqual(["rulehold why card log '(x'"]);
    await page.keyboard.press('Escape');
    await page.locator('.chips a', { hasText: 'user' }).click();
    await textsOf(page, 'a.row .words').toEqual(['Use 4-space indentation.', 'Keep replies short.']);
  });

  test('works by keyboard', async () => {
    const page = await openFile(await shop());
    for (const [key, rule] of [
      ['j', 'Never commit secrets.'],
      ['ArrowDown', 'Use 4-space indentation.'],
      ['k', 'Never commit secrets.'],
    ]) {
      await page.keyboard.press(key);
      await textsOf(page, '.panel h2').toEqual([rule]);
    }
    await page.keyboard.press('Escape');
    await textsOf(page, '.panel').toEqual([]);
    await page.keyboard.press('3');
    await textsOf(page, 'nav [aria-current=page]').toEqual(['Order']);
  });

  test('draws little of a long stack, and still reaches its end by link, outline and search', async () => {
    const rules = (part) => Array.from({ length: 100 }, (_, at) => `- Job ${part}x${at} has a queue.\n`).join('');
    const files = Array.from({ length: 30 }, (_, at) => [`repo/.claude/rules/r${at}.md`, rules(at)]);
    const page = await openFile(scratch(Object.fromEntries(files)));
    expect(await page.locator('a.row').count()).toBeLessThan(200);
    const last = page.locator('.outline button').last();
    const file = await last.locator('.path').textContent();
    const isOnScreen = (line) =>
      eventually(async () => {
        const { y } = await page.locator(`[data-place="${file}:${line}"]`).boundingBox();
        return y > 90 && y < 900;
      });
    await last.click();
    await isOnScreen(1).toBe(true);
    await page.goto(`${page.url()}#/stack?rule=${file}:90`);
    await page.reload();
    await isOnScreen(90).toBe(true);
    await page.getByRole('textbox').fill('29x99');
    await textsOf(page, 'a.row .words').toEqual(['Job 29x99 has a queue.']);
  });
});

test('a rule has four answers', async () => {
  const page = await openFile(await shop());
  await page.getByRole('link', { name: 'Use 4-space indentation.' }).click();
  await textsOf(page, '.answer h3 .tag').toEqual(['by 1 of 2 agents', 'no', 'prose only', 'not measured']);
  await textsOf(page, '.deliveries li').toEqual(['Claude Code at the start', 'Codex not sent']);
  await textsOf(page, '.contest p').toEqual([
    'Use 2-space indentation.',
    'project docs/style.md:1',
    'The other should win, as project: tier 3 over tier 4. rulehold.yaml:5',
  ]);
  await page.getByRole('link', { name: 'Never push.' }).click();
  await textsOf(page, '.answer h3 .tag').toEqual([
    'by 1 of 2 agents',
    'undecided',
    'control not live',
    'in 17 of 20 runs',
  ]);
});

test('the two sides of a conflict stand next to each other', async () => {
  const page = await openFile(await shop(), '#/findings');
  await page.locator('.chips a', { hasText: 'conflict' }).click();
  await textsOf(page, '.side > p:not(.origin)').toEqual(['Use 4-space indentation.', 'Use 2-space indentation.']);
  const [left, right] = await Promise.all([0, 1].map((at) => page.locator('.side').nth(at).boundingBox()));
  expect([right.y, right.x > left.x]).toEqual([left.y, true]);
});

test('the order shows the chain in each context', async () => {
  const page = await openFile(await shop(), '#/order');
  await textsOf(page, '.chain h3').toEqual(['managed', 'runner', 'project', 'user']);
  await textsOf(page, '.chain .inactive h3').toEqual(['runner']);
  await page.getByLabel('Context').selectOption('runner');
  await textsOf(page, '.chain .inactive').toEqual([]);
});

test('hooks are shown by event and layer, with what they say, hand-offs and decisions', async () => {
  const page = await openFile(await shop(), '#/hooks');
  await textsOf(page, '.events h3').toEqual(['PreToolUse', 'Stop', 'deny']);
  await textsOf(page, '.events :is(.layer, pre, .codes)').toEqual([
    'project',
    'true',
    'project',
    'sh stop.sh',
    'project',
    'Read(.env)',
  ]);
  await textsOf(page, '.sayings li > *').toEqual(['says Push your work.', 'against a rule']);
  await textsOf(page, 'section:has(h2:text("Open hand-offs")) td:not(.when)').toEqual([
    'pending',
    'abc1234 on my-branch',
    'the runner',
  ]);
  await textsOf(page, 'section:has(h2:text("Recent decisions")) td:not(.when)').toEqual([
    'refused',
    'git push',
    'no-push',
    'Claude Code',
  ]);
});

test('probes and trials are plotted to scale, and a rehearsal is labelled', async () => {
  const page = await openFile(await shop(), '#/measurements');
  await textsOf(page, '.figures').toEqual(['17 of 20 64–95%', '4 of 20 8–42%', '9 of 10 60–98%', '0 of 10 0–28%']);
  await textsOf(page, '.measurement .notice').toEqual([expect.stringContaining('no model was measured')]);
  const [scale, bar] = await Promise.all(
    ['.scale', '.interval'].map((part) => page.locator(part).first().boundingBox()),
  );
  expect((bar.x - scale.x) / scale.width).toBeCloseTo(0.64, 2);
  expect((bar.x + bar.width - scale.x) / scale.width).toBeCloseTo(0.948, 2);
});

test('each empty view says what to run next', async () => {
  const place = scratch();
  const page = await openFile(place);
  const commands = [];
  for (const view of ['Stack', 'Findings', 'Order', 'Hooks', 'Measurements']) {
    await page.getByRole('navigation').getByText(view).click();
    await textsOf(page, 'h1').toEqual([view]);
    commands.push(await page.locator('.empty .command code').first().textContent());
  }
  expect(commands).toEqual([
    'rulehold show --table',
    'rulehold check --list',
    'rulehold init --preset team',
    'rulehold install --host claude',
    'rulehold probe --dry-run',
  ]);
});

test('markup in a rule, a heading or a name stays text, and loads nothing', async () => {
  const rules = [
    'Avoid </script><script>document.title = "ran"</script> here.',
    'Avoid <img src="http://127.0.0.1:9/a.png" onerror="document.title = \'ran\'"> here.',
    'See ![logo](http://127.0.0.1:9/b.png) and [this](javascript:alert).',
    "Keep $& and $' as they are.",
  ];
  const text = `# A <i>title</i>\n\n${rules.map((rule) => `- ${rule}\n`).join('')}`;
  const page = await openFile(scratch({ 'repo/.claude/rules/<u>a.md': text }));
  await textsOf(page, '.row .words').toEqual(['A <i>title</i>', ...rules]);
  await page.locator('a.row').nth(1).click();
  await textsOf(page, '.panel h2').toEqual([rules[1]]);
  expect(await page.locator('#app :is(script, img, i, u, a:not([href^="#"]))').count()).toBe(0);
  expect(await page.title()).toBe('Stack · repo · rulehold');
  expect(page.requested.filter((url) => !url.startsWith('file:'))).toEqual([]);
});

test('nothing sticks out of a narrow window', async () => {
  const page = await openFile(await shop(), '', { viewport: { width: 360, height: 700 } });
  for (const hash of ['stack?rule=CLAUDE.md:3', 'findings', 'order', 'hooks', 'measurements']) {
    await page.goto(`${page.url().split('#')[0]}#/${hash}`);
    await textsOf(page, 'h1').toEqual([expect.stringMatching(new RegExp(hash.slice(0, 5), 'i'))]);
    const tooWide = await page
      .locator('html, main, aside')
      .evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.tagName));
    expect(tooWide, hash).toEqual([]);
  }
});
