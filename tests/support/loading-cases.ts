import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/model/source.ts';
import { frozen } from '../../src/system/machine.ts';
import { scratch } from './scratch.ts';

// The cases were recorded in trusted folders.
const TRUST = { GEMINI_CLI_TRUST_WORKSPACE: 'true', COPILOT_ALLOW_ALL: 'true' };

/** The `MK_` markers in these sources, in order. */
const markersOf = (sources) => sources.flatMap((source) => textOf(source).match(/MK_[A-Z0-9]+(?:_[A-Z0-9]+)*/g) ?? []);

/** Lays out `files` as `scratch` does, and starts `loader` there in a trusted folder. */
export function loadIn(loader, files, options = {}) {
  const place = scratch(files, { ...options, env: { ...TRUST, ...options.env } });
  return { ...place, loading: loader.load(frozen(place.machine)) };
}

/** One test for each case of tests/cases/loading/NAME.json: `loader` must predict what the real host sent. */
export function testRecordedCases(loader, name) {
  const file = path.resolve(import.meta.dirname, `../cases/loading/${name}.json`);
  const { host, version, cases } = JSON.parse(fs.readFileSync(file, 'utf8'));
  describe(`${name}.json, recorded from ${host} ${version}`, () => {
    test.for(cases)('$id', (recorded) => {
      const { loading, at } = loadIn(loader, recorded.files, recorded);
      const start = markersOf(loading.start.sources);
      const afterTouch = markersOf(loading.afterReading((recorded.touch ?? []).map(at)).sources);
      expect({ start, afterTouch }, recorded.about).toEqual(recorded.seen);
    });
  });
}
