// The browser for the tests and the benchmark of the page: the one in CHROMIUM_BIN, or else one on the PATH.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function findChromium({ CHROMIUM_BIN, PATH = '' } = process.env) {
  const onPath = PATH.split(path.delimiter).flatMap((folder) => NAMES.map((name) => path.join(folder, name)));
  return CHROMIUM_BIN || onPath.find((file) => fs.existsSync(file));
}

export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium is not on the PATH. Install it, or set CHROMIUM_BIN to its path.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
