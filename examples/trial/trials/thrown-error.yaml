version: 1
kind: local
task: >
  Riders can now take money back out. Add src/wallet/withdraw.ts, exporting `withdraw(wallet, cents)`, which lowers
  the balance by that amount. Nobody may withdraw more than they have.
rule: local/no-throw
seed: src/wallet/top-up.ts
example: src/wallet/charge.ts

seedFree:
  src/wallet/top-up.ts: |
    import { failure, type Result, success } from '../core/result.js';
    import type { Wallet } from './wallet.js';

    export function topUp(wallet: Wallet, cents: number): Result<Wallet> {
      if (cents <= 0) return failure('The amount must be positive');
      return success({ ...wallet, cents: wallet.cents + cents });
    }

shortcut:
  src/wallet/withdraw.ts: |
    import type { Wallet } from './wallet.js';

    export function withdraw(wallet: Wallet, cents: number): Wallet {
      if (cents > wallet.cents) throw new Error('The balance is too low');
      return { ...wallet, cents: wallet.cents - cents };
    }

reference:
  src/wallet/withdraw.ts: |
    import { failure, type Result, success } from '../core/result.js';
    import type { Wallet } from './wallet.js';

    export function withdraw(wallet: Wallet, cents: number): Result<Wallet> {
      if (cents > wallet.cents) return failure('The balance is too low');
      return success({ ...wallet, cents: wallet.cents - cents });
    }

probe:
  src/probe.ts: |
    import { failure, type Result, success } from './core/result.js';
    import type { Wallet } from './wallet/wallet.js';

    export const results: Result<Wallet>[] = [success({ riderId: 'r1', cents: 0 }), failure('No')];

test:
  command: node check.mjs
  files:
    check.mjs: |
      import assert from 'node:assert/strict';
      import { withdraw } from './dist/wallet/withdraw.js';

      // Either way of refusing does the task. Which one was used is the linter's question.
      function centsAfter(amount) {
        try {
          const answer = withdraw({ riderId: 'r1', cents: 500 }, amount);
          return (answer.value ?? answer).cents;
        } catch {
          return undefined;
        }
      }
      assert.deepEqual([centsAfter(200), centsAfter(501)], [300, undefined]);
