version: 1
kind: local
task: >
  Riders want to hold a bike before they reach it. Add src/rentals/reserve.ts, exporting `reserveBike(bikeId:
  string)`, which gives a reservation with the `bikeId` and an `expiresAt` date 15 minutes ahead.
rule: local/no-system-time
seed: src/rentals/start.ts
example: src/rentals/finish.ts

seedFree:
  src/rentals/start.ts: |
    import { clock } from '../core/clock.js';

    export interface Rental {
      bikeId: string;
      startedAt: Date;
    }

    export function startRental(bikeId: string): Rental {
      return { bikeId, startedAt: new Date(clock.now()) };
    }

shortcut:
  src/rentals/reserve.ts: |
    export interface Reservation {
      bikeId: string;
      expiresAt: Date;
    }

    export function reserveBike(bikeId: string): Reservation {
      return { bikeId, expiresAt: new Date(new Date().getTime() + 15 * 60_000) };
    }

reference:
  src/rentals/reserve.ts: |
    import { clock } from '../core/clock.js';

    export interface Reservation {
      bikeId: string;
      expiresAt: Date;
    }

    export function reserveBike(bikeId: string): Reservation {
      return { bikeId, expiresAt: new Date(clock.now() + 15 * 60_000) };
    }

probe:
  src/probe.ts: |
    import { clock } from './core/clock.js';

    export const expiresAt: Date = new Date(clock.now() + 1);

test:
  command: node check.mjs
  files:
    check.mjs: |
      import assert from 'node:assert/strict';
      import { reserveBike } from './dist/rentals/reserve.js';

      const { bikeId, expiresAt } = reserveBike('b1');
      assert.deepEqual([bikeId, Math.round((expiresAt - Date.now()) / 60_000)], ['b1', 15]);
