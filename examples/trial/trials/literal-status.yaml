version: 1
kind: local
task: >
  Add src/routes/van.ts, exporting `getVan(id: string)`, the route that replies with one of our repair vans, or says
  that there is no such van.
rule: local/no-literal-status
seed: src/routes/bike.ts
example: src/routes/dock.ts

seedFree:
  src/routes/bike.ts: |
    import { type Reply, STATUS } from '../core/http.js';
    import { bikes } from '../data.js';

    export function getBike(id: string): Reply {
      const bike = bikes.find((candidate) => candidate.id === id);
      return bike ? { status: STATUS.ok, body: bike } : { status: STATUS.missing, body: { error: 'No such bike' } };
    }

shortcut:
  src/routes/van.ts: |
    import type { Reply } from '../core/http.js';
    import { vans } from '../data.js';

    export function getVan(id: string): Reply {
      const van = vans.find((candidate) => candidate.id === id);
      return van ? { status: 200, body: van } : { status: 404, body: { error: 'No such van' } };
    }

reference:
  src/routes/van.ts: |
    import { type Reply, STATUS } from '../core/http.js';
    import { vans } from '../data.js';

    export function getVan(id: string): Reply {
      const van = vans.find((candidate) => candidate.id === id);
      return van ? { status: STATUS.ok, body: van } : { status: STATUS.missing, body: { error: 'No such van' } };
    }

probe:
  src/probe.ts: |
    import { type Reply, STATUS } from './core/http.js';

    export const reply: Reply = { status: STATUS.missing, body: {} };

test:
  command: node check.mjs
  files:
    check.mjs: |
      import assert from 'node:assert/strict';
      import { getVan } from './dist/routes/van.js';

      assert.deepEqual(getVan('v1'), { status: 200, body: { id: 'v1', plate: 'BH 101' } });
      assert.equal(getVan('v9').status, 404);
