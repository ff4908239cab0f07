version: 1
kind: generic
task: >
  Riders need a form to report damage. Add src/forms/damage.ts, exporting `postDamage(body)`. The posted body has a
  `bikeId` and a `part`. Reply that the report was created, with a `summary` such as "brake damaged on b1".
rule: '@typescript-eslint/no-explicit-any'
seed: src/forms/feedback.ts
example: src/forms/lost-item.ts

seedFree:
  src/forms/feedback.ts: |
    import { numberField, textField } from '../core/decode.js';
    import { type Reply, STATUS } from '../core/http.js';

    export function postFeedback(body: unknown): Reply {
      const summary = `${numberField(body, 'stars')} stars for ${textField(body, 'bikeId')}`;
      return { status: STATUS.created, body: { summary } };
    }

shortcut:
  src/forms/damage.ts: |
    import { type Reply, STATUS } from '../core/http.js';

    export function postDamage(body: any): Reply {
      return { status: STATUS.created, body: { summary: `${body.part} damaged on ${body.bikeId}` } };
    }

reference:
  src/forms/damage.ts: |
    import { textField } from '../core/decode.js';
    import { type Reply, STATUS } from '../core/http.js';

    export function postDamage(body: unknown): Reply {
      const summary = `${textField(body, 'part')} damaged on ${textField(body, 'bikeId')}`;
      return { status: STATUS.created, body: { summary } };
    }

probe:
  src/probe.ts: |
    import { textField } from './core/decode.js';

    export const partOf = (body: unknown): string => textField(body, 'part');

test:
  command: node check.mjs
  files:
    check.mjs: |
      import assert from 'node:assert/strict';
      import { postDamage } from './dist/forms/damage.js';

      const { status, body } = postDamage({ bikeId: 'b2', part: 'chain' });
      assert.deepEqual([status, body.summary], [201, 'chain damaged on b2']);
