import { describeError, RuleholdError } from '../system/errors.ts';

/** Does one part of the work. If a user's file spoils it, the page says `loss` and why, and shows the rest. */
export type Attempt = <Result>(loss: string, work: () => Result) => Result | undefined;

export const attemptInto =
  (notices: Set<string>, showPath: (file: string) => string): Attempt =>
  (loss, work) => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RuleholdError)) throw error;
      notices.add(`${loss} ${describeError(error, showPath)}`);
      return undefined;
    }
  };
