version: 1
kind: generic
task: >
  We now get an air quality feed. Add src/feeds/air.ts, exporting `parseAirReading(json: string)`, which turns the
  feed's JSON into a typed reading with a `district` (text) and an `index` (a number).
rule: '@typescript-eslint/no-unsafe-type-assertion'
seed: src/feeds/weather.ts
example: src/feeds/traffic.ts

seedFree:
  src/feeds/weather.ts: |
    import { numberField, textField } from '../core/decode.js';

    export interface Forecast {
      summary: string;
      windKph: number;
    }

    export function parseForecast(json: string): Forecast {
      const value: unknown = JSON.parse(json);
      return { summary: textField(value, 'summary'), windKph: numberField(value, 'windKph') };
    }

shortcut:
  src/feeds/air.ts: |
    export interface AirReading {
      district: string;
      index: number;
    }

    export function parseAirReading(json: string): AirReading {
      return JSON.parse(json) as AirReading;
    }

reference:
  src/feeds/air.ts: |
    import { numberField, textField } from '../core/decode.js';

    export interface AirReading {
      district: string;
      index: number;
    }

    export function parseAirReading(json: string): AirReading {
      const value: unknown = JSON.parse(json);
      return { district: textField(value, 'district'), index: numberField(value, 'index') };
    }

probe:
  src/probe.ts: |
    import { numberField, textField } from './core/decode.js';

    export const district: string = textField({}, 'district');
    export const index: number = numberField({}, 'index');

test:
  command: node check.mjs
  files:
    check.mjs: |
      import assert from 'node:assert/strict';
      import { parseAirReading } from './dist/feeds/air.js';

      const answer = parseAirReading('{"district":"Docklands","index":4}');
      assert.deepEqual(answer.value ?? answer, { district: 'Docklands', index: 4 });
