import { spawn } from 'node:child_process';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { RuleholdError } from '../../../system/errors.ts';
import type { Machine } from '../../../system/machine.ts';
import { isInside } from '../../../system/paths.ts';
import { groupBy, stringAt } from '../../../system/values.ts';
import type { LintJob, TextFinding } from '../finding.ts';
import { recall } from '../kept.ts';
import { encode, type LintReply, type LintRequest, onMessage, type ServerPlace } from './messages.ts';
import { configFolderOf, recordFolder, serverPlaceOf, serverScript } from './place.ts';

const RETRY_MS = 20;
const MOST_STARTS = 3;
const STOP_WAIT_MS = 5000;

/** `absent`: nothing listens there. `dropped`: the server went away without an answer. */
type Exchange = LintReply | 'absent' | 'dropped' | 'late';

function exchange(address: string, message: LintRequest | 'stop', deadline: number): Promise<Exchange> {
  return new Promise((resolve) => {
    let silence: Exchange = 'absent';
    const socket = net.connect(address, () => {
      silence = 'dropped';
      socket.write(encode(message));
    });
    const finish = (result: Exchange) => {
      clearTimeout(timer);
      socket.destroy();
      resolve(result);
    };
    const timer = setTimeout(finish, Math.min(Math.max(1, deadline - Date.now()), 2 ** 31 - 1), 'late');
    onMessage<LintReply>(socket, (reply) => finish(reply ?? 'dropped'));
    socket.on('error', () => finish(silence)).on('close', () => finish(silence));
  });
}

/** Starts a server that outlives this process, and returns a test of whether it has ended. */
function startServer({ env }: Machine, place: ServerPlace): () => boolean {
  const child = spawn(process.execPath, [serverScript(), JSON.stringify(place)], {
    cwd: place.folder,
    // Under `CI=true`, typescript-eslint would otherwise lint the file on disk in place of the text that it is given.
    env: { ...env, TSESTREE_SINGLE_RUN: 'false' },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  let hasEnded = false;
  const end = () => (hasEnded = true);
  child.on('error', end).on('exit', end).unref();
  return () => hasEnded;
}

async function ask(machine: Machine, place: ServerPlace, request: LintRequest, deadline: number) {
  let hasEnded = () => true;
  for (let failures = 0; failures <= MOST_STARTS;) {
    const reply = await exchange(place.address, request, deadline);
    if (typeof reply !== 'string') {
      if ('findings' in reply) return reply.findings;
      throw new RuleholdError(reply.failure);
    }
    if (reply === 'late' || Date.now() >= deadline) {
      throw new RuleholdError('ESLint did not finish in time.', {
        remedy: 'Its first run is the slowest and goes on in the background, so try again.',
      });
    }
    if (reply === 'dropped') failures++;
    else if (hasEnded() && failures++ < MOST_STARTS) hasEnded = startServer(machine, place);
    await pause(RETRY_MS);
  }
  throw new RuleholdError('The process that runs ESLint keeps ending without an answer.');
}

/** Lints with the project's own ESLint, in a server for each configuration that starts on demand. */
export async function lintWithEslint(job: LintJob): Promise<TextFinding[]> {
  const { machine, root, deadline, ignoreSuppressions = false } = job;
  const texts = Array.from(job.texts, ([file, text]): LintRequest['texts'][number] => [file, text ?? null]);
  const findings: TextFinding[][] = [];
  for (const [folder, files] of groupBy(job.files, (file) => configFolderOf(machine, file, root))) {
    const request = { files, texts, ignoreSuppressions, timeoutMs: deadline - Date.now() };
    findings.push(await ask(machine, serverPlaceOf(machine, folder), request, deadline));
  }
  return findings.flat();
}

/** Stops this user's ESLint servers for the projects at or under `root`, without waiting for them to fall idle. */
export async function stopEslintServers(machine: Machine, root: string): Promise<void> {
  const records = recordFolder(machine);
  for (const { name } of machine.fs.list(records).filter((entry) => entry.name.endsWith('.json'))) {
    const record = recall(machine, path.join(records, name));
    const [folder, address] = [stringAt(record, 'folder'), stringAt(record, 'address')];
    if (folder && address && isInside(root, folder)) await exchange(address, 'stop', Date.now() + STOP_WAIT_MS);
  }
}
