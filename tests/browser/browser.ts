import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.mjs';

/** Starts one browser for the file, and returns a function that opens a page. A page that logs an error fails. */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());
  return async (url, options = {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    const [errors, requests] = [[], []];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    if (url.startsWith('http')) await page.locator('.status', { hasText: 'Live' }).waitFor();
    return Object.assign(page, { requested: requests });
  };
}

/** Like `expect`, but it asks again until the matcher is satisfied. The limit only catches a hang. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

export const textsOf = (page, selector) =>
  eventually(async () =>
    (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, ' ').trim()),
  );

export async function pick(page, label, typed) {
  await page.getByRole('combobox', { name: label }).fill(typed);
  await page.getByRole('option', { name: typed }).first().waitFor();
  await page.keyboard.press('Enter');
}
