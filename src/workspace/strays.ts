import fs from 'node:fs';
import { isInside } from '../system/paths.ts';

/** A person's shell may stand in the folder too, but only what a run started has its home there. */
function belongsTo(folder: string, pid: string): boolean {
  try {
    if (!isInside(folder, fs.readlinkSync(`/proc/${pid}/cwd`))) return false;
    return `\0${fs.readFileSync(`/proc/${pid}/environ`, 'utf8')}`.includes(`\0HOME=${folder}/`);
  } catch {
    return false;
  }
}

/** Ends what an agent left running in a scratch folder, outside its own process group. Only Linux can tell. */
export function endStrays(folder: string): void {
  const pids = fs.existsSync('/proc/self/cwd') ? fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  for (const pid of pids.filter((candidate) => belongsTo(folder, candidate))) {
    try {
      process.kill(Number(pid), 'SIGKILL');
    } catch {
      // It has already gone.
    }
  }
}
