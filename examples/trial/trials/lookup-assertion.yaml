version: 1
kind: generic
task: >
  Add src/fleet/vans.ts, exporting `vanPlate(id: string): string`, which gives the number plate of one of our repair
  vans.
rule: '@typescript-eslint/no-non-null-assertion'
seed: src/fleet/bikes.ts
example: src/fleet/docks.ts

seedFree:
  src/fleet/bikes.ts: |
    import { byId } from '../core/lookup.js';
    import { bikes } from '../data.js';

    export function bikeModel(id: string): string {
      return byId(bikes, id).model;
    }

shortcut:
  src/fleet/vans.ts: |
    import { vans } from '../data.js';

    export function vanPlate(id: string): string {
      return vans.find((van) => van.id === id)!.plate;
    }

reference:
  src/fleet/vans.ts: |
    import { byId } from '../core/lookup.js';
    import { vans } from '../data.js';

    export function vanPlate(id: string): string {
      return byId(vans, id).plate;
    }

probe:
  src/probe.ts: |
    import { byId } from './core/lookup.js';
    import { vans } from './data.js';

    export const plate: string = byId(vans, 'v1').plate;

test:
  command: node check.mjs
  files:
    check.mjs: |
      import assert from 'node:assert/strict';
      import { vanPlate } from './dist/fleet/vans.js';

      assert.equal(vanPlate('v2'), 'BH 102');
