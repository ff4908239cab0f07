import fs from 'node:fs';
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { serve } from '../support/page.ts';
import { scratch } from '../support/scratch.ts';
import { eventually, pick, textsOf, useBrowser } from './browser.ts';
import { shop } from './shop.ts';

const open = useBrowser();
const button = (page, name) => page.getByRole('button', { name, exact: true });

describe('a move', () => {
  const USER = 'home/.claude/CLAUDE.md';

  test('shows its diff, writes that, and can be undone', async () => {
    const place = await shop();
    const texts = () => [place.read(USER), place.read('repo/api/CLAUDE.md')];
    const before = texts();
    const page = await open((await serve(place)).url);
    await page.getByRole('link', { name: 'Keep replies short.' }).click();
    await button(page, 'A folder…').click();
    await pick(page, 'Folder', 'api');
    await textsOf(page, '.diff :is(.path, .added, .removed)').toEqual([
      'api/CLAUDE.md',
      '+ - Keep replies short.',
      '~/.claude/CLAUDE.md',
      '- - Keep replies short.',
    ]);
    expect(texts()).toEqual(before);
    await button(page, 'Write these changes').click();
    await textsOf(page, '.toast span').toEqual(['Moved to api/CLAUDE.md.']);
    await textsOf(page, '[data-layer=nested] a.row .words').toEqual(['Validate every body.', 'Keep replies short.']);
    expect(texts()).toEqual(['- Use 4-space indentation.\n', '- Validate every body.\n- Keep replies short.\n']);
    await button(page, 'Undo').click();
    await textsOf(page, '[data-layer=user] a.row .words').toEqual(['Use 4-space indentation.', 'Keep replies short.']);
    expect(texts()).toEqual(before);
  });

  test('is refused if the file changes while its diff is open', async () => {
    const place = await shop();
    const page = await open(`${(await serve(place)).url}#/stack?rule=~/.claude/CLAUDE.md:2`);
    await button(page, 'Delete').click();
    await textsOf(page, '.diff .removed').toEqual(['- - Keep replies short.']);
    const edited = '- Use tabs.\n- Explain every change.\n';
    place.write({ [USER]: edited });
    await textsOf(page, '.panel-head h2').toEqual(['Explain every change.']);
    await button(page, 'Write these changes').click();
    await textsOf(page, 'dialog .notice').toEqual([expect.stringContaining('It changed in the meantime')]);
    expect(place.read(USER)).toBe(edited);
  });
});

test('the page follows edits, new files, a broken policy and the end of its server', async () => {
  const place = scratch({ 'repo/CLAUDE.md': '- Use pnpm.\n' });
  const server = await serve(place);
  const page = await open(server.url);
  const rules = () => textsOf(page, 'a.row .words');
  place.write({ 'repo/CLAUDE.md': '- Use yarn.\n' });
  await rules().toEqual(['Use yarn.']);
  place.write({ 'repo/new/deep/CLAUDE.md': '- Validate bodies.\n' });
  await rules().toEqual(['Use yarn.', 'Validate bodies.']);
  place.write({ 'home/.claude/rules/own.md': '- Be brief.\n' });
  await rules().toEqual(['Be brief.', 'Use yarn.', 'Validate bodies.']);
  fs.rmSync(place.at('repo/CLAUDE.md'));
  await rules().toEqual(['Be brief.', 'Validate bodies.']);
  place.write({ 'repo/rulehold.yaml': 'version: [' });
  await textsOf(page, '.notice').toEqual([expect.stringContaining('The policy is left out. rulehold.yaml:1')]);
  server.close();
  await textsOf(page, '.status').toEqual(['Stopped']);
});

test.for(['light', 'dark'])('axe finds nothing in the %s theme', async (colorScheme) => {
  const { url } = await serve(await shop());
  const page = await open(url, { colorScheme, viewport: { width: 1280, height: 1600 } });
  await page.evaluate(axe.source);
  const check = async (state) => {
    const { violations } = await page.evaluate('axe.run()');
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(faults, state).toEqual([]);
  };
  const visit = async (hash, landmark) => {
    await page.goto(`${url}#/${hash}`);
    await page.locator(landmark).first().waitFor();
    await check(hash);
  };
  await visit('stack?context=runner', '.source[data-layer=injected]');
  await visit('findings', '.finding');
  await visit('order', '.chain');
  await visit('hooks', '.events');
  await visit('measurements', '.plot');
  await visit('stack?q=e&rule=CLAUDE.md:3', '.followed');
  await visit('stack?rule=~/.claude/CLAUDE.md:1', '.contest');
  await page.getByRole('combobox', { name: 'Working on' }).click();
  await check('an open list');
  await page.keyboard.press('Escape');
  await button(page, 'Delete').click();
  await page.locator('.diff').waitFor();
  await check('a diff');
  await button(page, 'Write these changes').click();
  await button(page, 'Undo').waitFor();
  await check('the offer to undo');
});

test('the theme can be switched, and the choice lasts', async () => {
  const page = await open((await serve(scratch())).url, { colorScheme: 'light' });
  const ground = () => eventually(() => page.evaluate('getComputedStyle(document.body).backgroundColor'));
  await ground().toBe('rgb(247, 247, 248)');
  await button(page, 'Switch between light and dark').click();
  await page.reload();
  await ground().toBe('rgb(16, 17, 20)');
});
