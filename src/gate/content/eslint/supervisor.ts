import { Worker } from 'node:worker_threads';
import { messageOf } from '../../../system/errors.ts';
import type { LintReply, LintRequest, WorkerReply } from './messages.ts';

// A first run that outlasts its caller may finish, so that the next call finds ESLint warm.
const LONGEST_WARM_UP_MS = 180_000;
const GRACE_MS = 5000;

interface Thread {
  worker: Worker;
  isWarm: boolean;
  hasEnded: boolean;
}

function startThread(script: string, folder: string): Thread {
  const thread = { worker: new Worker(script, { workerData: folder }), isWarm: false, hasEnded: false };
  const end = () => (thread.hasEnded = true);
  thread.worker.on('error', end).on('exit', end);
  return thread;
}

function runOn({ worker, isWarm }: Thread, request: LintRequest): Promise<WorkerReply> {
  const limitMs = Math.min(request.timeoutMs + (isWarm ? GRACE_MS : LONGEST_WARM_UP_MS), 2 ** 31 - 1);
  return new Promise((resolve) => {
    const finish = (reply: WorkerReply) => {
      clearTimeout(timer);
      worker.off('message', finish).off('error', crashed).off('exit', exited);
      resolve(reply);
    };
    const crashed = (error: unknown) => finish({ failure: `ESLint crashed: ${messageOf(error)}` });
    const exited = (status: number) => finish({ failure: `ESLint exited with status ${status}.` });
    const timer = setTimeout(finish, limitMs, { failure: 'ESLint did not finish in time.' });
    worker.on('message', finish).on('error', crashed).on('exit', exited).postMessage(request);
  });
}

/**
 * Runs requests one at a time in a thread, which is replaced when it fails, hangs or is out of date. Only a new thread
 * forgets the modules that a configuration has loaded.
 */
export function supervisedLinter(script: string, folder: string) {
  let thread: Thread | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function run(request: LintRequest): Promise<LintReply> {
    const current = thread && !thread.hasEnded ? thread : startThread(script, folder);
    const reply = await runOn(current, request);
    if (reply !== 'outdated' && 'findings' in reply) {
      thread = Object.assign(current, { isWarm: true });
      return reply;
    }
    thread = undefined;
    void current.worker.terminate();
    // A new thread is never out of date, so this ends.
    return reply === 'outdated' ? run(request) : reply;
  }

  return (request: LintRequest, isAbandoned: () => boolean): Promise<LintReply> => {
    const reply = queue.then(() => (isAbandoned() ? { failure: 'Nobody is waiting.' } : run(request)));
    queue = reply;
    return reply;
  };
}
