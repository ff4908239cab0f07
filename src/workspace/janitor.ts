import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { installedPath } from '../system/installation.ts';
import type { Machine } from '../system/machine.ts';
import { killProcessTree } from '../system/process.ts';
import { withScratch } from './scratch.ts';
import { endStrays } from './strays.ts';

export interface Janitor {
  /** The same machine, with its temporary files under the janitor's care. */
  machine: Machine;
  /** Has the janitor end the process group that `work` reports, if we die before `work` is done. */
  watching: <Result>(work: (onStart: (pid: number) => void) => Promise<Result>) => Promise<Result>;
}

/** A killed process can clean nothing up. This lends `work` a second process that does it instead. */
export function withJanitor<Result>(machine: Machine, work: (janitor: Janitor) => Promise<Result>): Promise<Result> {
  return withScratch(machine, async (folder) => {
    const child = spawn(process.execPath, [installedPath('dist', 'janitor.cjs'), folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
      env: {},
      windowsHide: true,
    });
    child.on('error', () => undefined).unref();
    child.stdin.on('error', () => undefined);
    const watching: Janitor['watching'] = async (watched) => {
      const groups: number[] = [];
      try {
        return await watched((pid) => {
          groups.push(pid);
          child.stdin.write(`${pid}\n`);
        });
      } finally {
        for (const pid of groups) child.stdin.write(`${-pid}\n`);
      }
    };
    const sweep = () => endStrays(folder);
    process.on('exit', sweep);
    try {
      return await work({ machine: { ...machine, env: { ...machine.env, TMPDIR: folder } }, watching });
    } finally {
      process.off('exit', sweep);
      child.stdin.end();
    }
  });
}

/** The janitor's own side. Its input closes when its owner ends, in whatever way. */
export async function serveAsJanitor(folder: string): Promise<void> {
  const groups = new Set<number>();
  for await (const line of createInterface({ input: process.stdin })) {
    const pid = Number(line);
    if (pid > 1) groups.add(pid);
    else groups.delete(-pid);
  }
  groups.forEach(killProcessTree);
  endStrays(folder);
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}
