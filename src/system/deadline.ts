import { Script } from 'node:vm';
import { codeOf, RuleholdError } from './errors.ts';

const SLOT = 'rulehold.work';

/** Runs synchronous work and interrupts it after `milliseconds`, which no timer could do. `what` names it in the error. */
export function withinTime<Result>(milliseconds: number, what: string, work: () => Result): Result {
  const slot = Symbol.for(SLOT);
  Reflect.set(globalThis, slot, work);
  try {
    return new Script(`globalThis[Symbol.for('${SLOT}')]()`).runInThisContext({ timeout: milliseconds });
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new RuleholdError(`${what} took over ${milliseconds / 1000} s.`);
  } finally {
    Reflect.deleteProperty(globalThis, slot);
  }
}
