import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { codeOf } from '../../../system/errors.ts';
import { disk } from '../../../system/file-system.ts';
import { keep } from '../kept.ts';
import { encode, type LintRequest, onMessage, type ServerPlace } from './messages.ts';
import { supervisedLinter } from './supervisor.ts';

const CHECK_EVERY_MS = 1000;

function isAnswering(address: string): Promise<boolean> {
  const socket = net.connect(address);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/**
 * Takes the address, unless a live server has it, and returns a test of whether it is still ours. The socket gets its
 * public name only once it listens, so one that does not answer is certainly stale.
 */
async function claim(server: net.Server, address: string): Promise<(() => boolean) | undefined> {
  if (process.platform === 'win32') {
    // A named pipe ends with its process, and a second listener is refused.
    await once(server.listen(address), 'listening');
    return () => true;
  }
  const draft = `${address}.${process.pid}`;
  fs.rmSync(draft, { force: true });
  await once(server.listen(draft), 'listening');
  fs.chmodSync(draft, 0o600);
  const identity = disk.stat(draft)?.identity;
  try {
    fs.linkSync(draft, address);
  } catch (error) {
    if (codeOf(error) === 'EEXIST' && (await isAnswering(address))) return undefined;
    fs.renameSync(draft, address);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  return () => disk.stat(address)?.identity === identity;
}

/** Answers lint requests until it is idle, replaced or told to stop, or its project is gone. */
export async function serve({ folder, address, record, idleMs }: ServerPlace, script: string): Promise<void> {
  const linter = supervisedLinter(script, folder);
  let [lastUsed, clients] = [Date.now(), 0];
  const server = net.createServer((socket) => {
    clients++;
    socket.on('error', () => socket.destroy());
    socket.on('close', () => ([lastUsed, clients] = [Date.now(), clients - 1]));
    onMessage<LintRequest | 'stop'>(socket, (request) => {
      if (request === 'stop') process.exit(0);
      if (request === undefined) socket.destroy();
      else void linter(request, () => socket.destroyed).then((reply) => socket.end(encode(reply)));
    });
  });

  const isOurs = await claim(server, address);
  if (!isOurs) process.exit(0);
  process.on('exit', () => {
    if (!isOurs()) return;
    fs.rmSync(record, { force: true });
    if (process.platform !== 'win32') fs.rmSync(address, { force: true });
  });
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => process.exit(0));
  keep(record, { pid: process.pid, folder, address });

  const project = disk.stat(folder)?.identity;
  const isWanted = () => isOurs() && disk.stat(folder)?.identity === project && disk.stat(record) !== undefined;
  setInterval(() => {
    if (clients === 0 && (Date.now() - lastUsed > idleMs || !isWanted())) process.exit(0);
  }, CHECK_EVERY_MS);
}
