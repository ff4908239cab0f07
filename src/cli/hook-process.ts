// Part of the launcher, so that a bundle that is missing or damaged still fails closed. It uses no Node streams.
import { readSync, writeSync } from 'node:fs';
import type { HookRequest } from '../gate/request.ts';
import type { HookReply } from '../hosts/protocol.ts';
import { codeOf, messageOf } from '../system/errors.ts';
import { buildId, runBundle } from './bundle.ts';
import type * as Full from './entries/hook-full.ts';
import type * as Globs from './entries/hook-globs.ts';
import type * as Quick from './entries/hook.ts';

const CHUNK_BYTES = 64 * 1024;
const MOST_INPUT_MIB = 64;
const MOST_INPUT_BYTES = MOST_INPUT_MIB * 1024 * 1024;
const PATIENCE_MS = 10_000;

/** A pipe that the host left non-blocking says EAGAIN instead of waiting. */
function patiently(transfer: () => number): number {
  for (const start = Date.now(); ; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2)) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN' || Date.now() - start > PATIENCE_MS) return 0;
    }
  }
}

/** What comes past the limit is read and dropped, since a host may take a broken pipe for a pass. */
function readInput(): Buffer {
  const chunks: Buffer[] = [];
  for (let kept = 0; ;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = patiently(() => readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks);
    if (kept > MOST_INPUT_BYTES) continue;
    chunks.push(chunk.subarray(0, length));
    kept += length;
  }
}

function write(descriptor: number, text: string): void {
  for (let rest = Buffer.from(text); rest.length > 0;) {
    const written = patiently(() => writeSync(descriptor, rest));
    rest = rest.subarray(written || rest.length);
  }
}

/** It exits at once, since a linter that missed the deadline may still be at work. */
function finish({ exitCode, stdout, stderr }: HookReply): never {
  write(1, stdout);
  write(2, stderr);
  return process.exit(exitCode);
}

/** With no protocol at hand, the payload's own words must do. Every host takes exit 2 for a refusal. */
function lastResort(input: Buffer, error: unknown): HookReply {
  const payload = input.toString();
  const event = /"hook_?event_?name" *: *"([^"]*)"/i.exec(payload)?.[1];
  const tool = /"tool_?(?:name)?" *: *"([^"]*)"/i.exec(payload)?.[1];
  const isOtherMoment =
    event === undefined
      ? tool === undefined && /"(?:prompt|source|stopReason)"/.test(payload)
      : !/^(?:pre_?tool|before(?:tool|shell|mcp)|tool\.execute\.before)/i.test(event);
  const isHarmless = isOtherMoment || /^(?:read|read_file|view|grep|glob|list_directory)$/i.test(tool ?? '');
  return {
    exitCode: isHarmless ? 0 : 2,
    stdout: '',
    stderr: `rulehold could not judge this call. ${messageOf(error)}\n`,
  };
}

async function answer(args: readonly string[], input: Buffer): Promise<HookReply> {
  let isTypical = false;
  const quick: typeof Quick = runBundle('hook', {
    isWorthCaching: () => isTypical,
    beforeCaching: () => quick.compileUsualPath(request),
  });
  const request: HookRequest = quick.requestOf(args, input, buildId());
  let globs: typeof Globs | undefined;
  const judges = () => (globs ??= runBundle<typeof Globs>('hook-globs'));
  // Whatever stops the quick path, the full one meets it again and knows what to say.
  const answered = await quick.answerQuickly(request, judges).catch(() => undefined);
  isTypical = answered?.isTypical ?? false;
  if (answered) return answered.reply;
  // Node ignores this signal until an atomic write resets it. A limit on file size would then kill the hook: a pass.
  process.on('SIGXFSZ', () => undefined);
  try {
    return await runBundle<typeof Full>('hook-full').answerHook(request);
  } catch (error) {
    return quick.answerFailure(request, error);
  }
}

export function runHook(args: readonly string[]): void {
  const input = readInput();
  const crash = (error: unknown) => finish(lastResort(input, error));
  if (input.length > MOST_INPUT_BYTES)
    crash(`Its payload is over ${MOST_INPUT_MIB} MiB. Make the change in smaller parts.`);
  // Node would exit with 1, or with 0 once nothing is left to wait for, and hosts take both for a pass.
  process.on('uncaughtException', crash);
  process.on('beforeExit', () => crash('It ended without a decision.'));
  answer(args, input).then(finish, crash);
}
