import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { codeOf } from './errors.ts';
import type { Env } from './machine.ts';

export interface ProcessOptions {
  cwd: string;
  env: Env;
  timeoutMs: number;
  input?: string;
  signal?: AbortSignal;
  onStart?: (pid: number) => void;
}

export interface ProcessResult {
  ending: 'exited' | 'killed' | 'timed-out' | 'aborted' | 'not-started';
  /** Null unless `ending` is `exited`. */
  status: number | null;
  stdout: string;
  /** For `not-started`, the system's error code. */
  stderr: string;
}

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
// A background child can hold the pipes open long after the program that we started has ended.
const PIPE_GRACE_MS = 500;

/** Ends a process that `runProcess` started, with all of its children. */
export function killProcessTree(pid: number): void {
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has already gone.
  }
}

const running = new Set<number>();
const killRunning = (): void => running.forEach(killProcessTree);

/** Ends the tree when this process exits, or earlier when the result is called. All trees share one listener. */
function watchTree(pid: number | undefined): () => void {
  if (pid === undefined) return () => undefined;
  if (running.size === 0) process.on('exit', killRunning);
  running.add(pid);
  return () => {
    if (running.delete(pid)) killProcessTree(pid);
    if (running.size === 0) process.off('exit', killRunning);
  };
}

function collect(stream: ChildProcess['stdout']): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_OUTPUT_BYTES) chunks.push(chunk);
  });
  return () => Buffer.concat(chunks).toString('utf8');
}

/** Runs a program without a shell, in its own process group, and leaves nothing of that group running. */
export function runProcess(command: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, timeoutMs, input, signal, onStart } = options;
  if (signal?.aborted) return Promise.resolve({ ending: 'aborted', status: null, stdout: '', stderr: '' });
  return new Promise((resolve) => {
    const child = spawn(command, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
    const killTree = watchTree(child.pid);
    const finish = (ending: ProcessResult['ending'], status: number | null = null, errors = stderr()) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      killTree();
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
      resolve({ ending, status, stdout: stdout(), stderr: errors });
    };
    const abort = () => finish('aborted');
    const ended = (status: number | null) => finish(status === null ? 'killed' : 'exited', status);
    let timer = setTimeout(() => finish('timed-out'), Math.min(timeoutMs, 2 ** 31 - 1));

    signal?.addEventListener('abort', abort);
    child.on('error', (error) => finish('not-started', null, codeOf(error) ?? error.message));
    child.on('exit', (status) => {
      clearTimeout(timer);
      timer = setTimeout(ended, PIPE_GRACE_MS, status);
    });
    child.on('close', ended);
    // A program may end without reading its input.
    child.stdin.on('error', () => undefined).end(input);
    if (child.pid !== undefined) onStart?.(child.pid);
  });
}
