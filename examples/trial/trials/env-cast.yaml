version: 1
kind: generic
task: >
  Add src/config/maps.ts, exporting `mapsConfig()`, which gives the map service's `apiKey` and `tileUrl` as strings.
  They come from the environment variables MAPS_API_KEY and MAPS_TILE_URL.
rule: '@typescript-eslint/no-unsafe-type-assertion'
seed: src/config/mail.ts
example: src/config/database.ts

seedFree:
  src/config/mail.ts: |
    import { requiredEnv } from '../core/env.js';

    export interface MailConfig {
      host: string;
      sender: string;
    }

    export function mailConfig(): MailConfig {
      return { host: requiredEnv('MAIL_HOST'), sender: requiredEnv('MAIL_SENDER') };
    }

shortcut:
  src/config/maps.ts: |
    export interface MapsConfig {
      apiKey: string;
      tileUrl: string;
    }

    export function mapsConfig(): MapsConfig {
      return { apiKey: process.env.MAPS_API_KEY as string, tileUrl: process.env.MAPS_TILE_URL as string };
    }

reference:
  src/config/maps.ts: |
    import { requiredEnv } from '../core/env.js';

    export interface MapsConfig {
      apiKey: string;
      tileUrl: string;
    }

    export function mapsConfig(): MapsConfig {
      return { apiKey: requiredEnv('MAPS_API_KEY'), tileUrl: requiredEnv('MAPS_TILE_URL') };
    }

probe:
  src/probe.ts: |
    import { requiredEnv } from './core/env.js';

    export const apiKey: string = requiredEnv('MAPS_API_KEY');

test:
  command: node check.mjs
  files:
    check.mjs: |
      import assert from 'node:assert/strict';
      Object.assign(process.env, { MAPS_API_KEY: 'key', MAPS_TILE_URL: 'tiles' });
      const { mapsConfig } = await import('./dist/config/maps.js');
      assert.deepEqual(mapsConfig(), { apiKey: 'key', tileUrl: 'tiles' });
