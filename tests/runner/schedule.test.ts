import { expect, test } from 'vitest';
import { slotKey, slotsOf } from '../../src/measure/runner/plan.ts';
import { workThrough } from '../../src/measure/runner/schedule.ts';

const PLAN = { id: 'abc', arms: ['a', 'b', 'c', 'd'], runs: 12 };

test('every round has each arm once, and no arm keeps its place or its shard', () => {
  const slots = slotsOf(PLAN);
  const rounds = Array.from({ length: 12 }, (_, round) => slots.slice(round * 4, round * 4 + 4).map(({ arm }) => arm));
  expect(new Set(rounds.map((arms) => arms.toSorted().join('')))).toEqual(new Set(['abcd']));
  const shards = [1, 2, 3, 4].map((index) => slotsOf(PLAN, { index, count: 4 }));
  expect(shards.flat().map(slotKey).sort()).toEqual(slots.map(slotKey).sort());
  expect(Math.min(...shards.map((shard) => new Set(shard.map(({ arm }) => arm)).size))).toBeGreaterThan(2);
});

/** Works through `count` slots. `outcomeOf` gives the fields of the nth attempt's record, or its setback. */
async function schedule(count, pace, outcomeOf = () => ({}), earlier = []) {
  const seen = { attempts: [], budgets: [], waits: [], etas: [], mostAtOnce: 0 };
  let running = 0;
  const attempt = async (slot, budget) => {
    const { setback, ...fields } = outcomeOf(seen.attempts.push(slot.repeat));
    seen.budgets.push(budget);
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++running);
    await new Promise(setImmediate);
    running--;
    return { setback, record: { ...slot, ending: setback ? 'void' : 'finished', ...fields } };
  };
  const onProgress = ({ event, ms, etaMs }) => (event === 'waiting' ? seen.waits.push(ms) : seen.etas.push(etaMs));
  const slots = slotsOf({ ...PLAN, arms: ['a'], runs: count });
  const stop = await workThrough({ slots, earlier, attempt, onProgress }, { parallel: 1, backOffMs: 1, ...pace });
  return { ...seen, stop };
}

test('the time left allows for runs that go side by side', async () => {
  const { etas } = await schedule(5, { parallel: 2 }, () => ({ agentMs: 900, overheadMs: 100 }));
  expect(etas).toEqual([2000, 2000, 1000, 1000, 0]);
});

test('runs go side by side, up to the limit', async () => {
  expect(await schedule(7, { parallel: 3 })).toMatchObject({
    attempts: [1, 2, 3, 4, 5, 6, 7],
    mostAtOnce: 3,
    stop: undefined,
  });
});

test('a limited run is made again, after waits that double and then start over', async () => {
  const limited = (nth) => ([2, 3, 4, 6].includes(nth) ? { setback: 'rate-limit' } : {});
  expect(await schedule(3, {}, limited)).toMatchObject({
    attempts: [1, 2, 2, 2, 2, 3, 3],
    waits: [1, 2, 4, 1],
    stop: undefined,
  });
});

test('a limit that never lifts ends the session, and runs that met it together count once', async () => {
  const { waits, stop } = await schedule(9, { parallel: 3 }, () => ({ setback: 'rate-limit', error: '429' }));
  expect({ waits, stop }).toEqual({ waits: [1, 2, 4, 8, 16, 32], stop: { setback: 'rate-limit', error: '429' } });
});

test('no run starts that would pass the cap', async () => {
  const priced = () => ({ costUsd: 1, tokens: { input: 90, output: 10 } });
  expect(await schedule(9, { maxCostUsd: 3.5 }, priced)).toMatchObject({
    budgets: [3.5, 2.5, 1.5],
    stop: { setback: 'cap' },
  });
  expect(await schedule(9, { maxCostUsd: 4, parallel: 2 }, priced)).toMatchObject({ budgets: [2, 2, 2, 1] });
  expect(await schedule(9, { maxTokens: 250 }, priced)).toMatchObject({ attempts: [1, 2], stop: { setback: 'cap' } });
  expect(await schedule(3, { maxCostUsd: 3 }, priced)).toMatchObject({ attempts: [1, 2, 3], stop: undefined });
});

test('earlier sessions, void attempts and runs without a price count toward the cap', async () => {
  const earlier = [{ ending: 'finished', costUsd: 1 }, { ending: 'timed-out' }, { ending: 'void', costUsd: 1 }];
  expect((await schedule(9, { maxCostUsd: 4 }, () => ({ costUsd: 1 }), earlier)).attempts).toEqual([1]);
});
