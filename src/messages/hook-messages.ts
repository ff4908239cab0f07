import path from 'node:path';
import { isGateHook } from '../hosts/hooks/gate-status.ts';
import { scriptsOf } from '../hosts/hooks/scripts.ts';
import type { Host } from '../hosts/host.ts';
import { type Hook, isInForce } from '../model/hook.ts';
import type { Place } from '../model/place.ts';
import { quoted } from '../shell/scripts.ts';
import { RuleholdError } from '../system/errors.ts';
import { type Machine, resolvePath } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { peekText } from '../system/text.ts';
import { groupBy, uniqueBy } from '../system/values.ts';
import { withReplyRead } from './read/reply.ts';
import { outputsOfShell } from './read/shell.ts';
import { hasPlace, joined, type Output, type Traced, tracedAt, tracedFile, UNKNOWN } from './read/traced.ts';

/** Something that a hook can say to the agent. `…` stands for what only running it would tell. */
export interface HookMessage extends Place {
  hook: Hook;
  text: string;
  /** Where the character at `offset` of `text` is written. */
  placeOf: (offset: number) => Place;
}

export interface HookSpeech {
  hook: Hook;
  messages: HookMessage[];
  /** Its command and scripts, without comments and without what they say. */
  code: string;
}

const LONGEST_SCRIPT = 256 * 1024;

/** The other events whose refusal is read by an agent, not by the person. */
const ADDRESSES_AGENT = /subagent|failure|batch|idle|taskcompleted|permissionrequest/i;

function reachesAgent({ moment, event }: Hook, { said, stream, status }: Output): boolean {
  if (moment === 'other' && !ADDRESSES_AGENT.test(event)) return false;
  if (said.isReply) return stream === 'out' || status === 2;
  // A refused prompt is explained to the person.
  if (moment === 'session-start' || moment === 'prompt') return stream === 'out';
  return status === 2;
}

/** Lines that are printed one after another are one message. */
function asMessages(hook: Hook, outputs: readonly Output[]): Traced[] {
  const read = outputs.map((output) => ({ ...output, said: withReplyRead(output.said) }));
  let [message, end] = [0, -Infinity];
  const runs = groupBy(
    read.filter((output) => reachesAgent(hook, output)).map(({ said }) => said),
    ({ places }) => {
      const lines = places.filter(hasPlace).map(({ line }) => line);
      if (Math.abs((lines[0] ?? end) - end) > 2) message++;
      end = lines.at(-1) ?? end;
      return message;
    },
  );
  return Array.from(runs.values(), (run) => joined(run, '\n'));
}

function messageOf(hook: Hook, { text, places }: Traced): HookMessage[] {
  if (!/\p{L}/u.test(text)) return [];
  const placeOf = (offset: number) => places.slice(offset).find(hasPlace) ?? { file: hook.file, line: hook.line };
  return [{ ...placeOf(text.search(/\S/)), hook, text, placeOf }];
}

function withoutWords(source: string, messages: readonly HookMessage[]): string {
  const said = messages.flatMap(({ text }) => text.split(/[\n…]/)).filter((line) => line.trim().includes(' '));
  const code = source.replace(/(?:^|[ \t])(?:#|\/\/ ).*/gm, '');
  return said.reduce((rest, line) => rest.replaceAll(line.trim(), ''), code);
}

function speechOf(host: Host, machine: Machine, hook: Hook): HookSpeech {
  const place = { file: hook.file, line: hook.line };
  if (hook.type === 'prompt') return { hook, messages: messageOf(hook, tracedAt(hook.action, place)), code: '' };
  const { cwd, variables } = host.hooks.dialect.surroundingsOf(hook, machine);
  const scripts = scriptsOf(host, machine, hook);
  const sources = new Map<string, string>();
  const readFile = (word: string) => {
    // A path with an unknown start, such as `$(dirname "$0")/lib.sh`, most likely starts at a script or the project.
    const rest = word.startsWith(`${UNKNOWN.text}/`) ? word.slice(2) : undefined;
    const folders = [...(rest ? scripts.map(({ file }) => path.dirname(file)) : [cwd]), projectRootOf(machine)];
    const candidates = folders.map((folder) => resolvePath(machine, folder, rest ?? word));
    const file = candidates.find((candidate) => machine.fs.stat(candidate)?.kind === 'file');
    const text = file === undefined ? undefined : peekText(machine.fs, file);
    if (file === undefined || text === undefined || text.length > LONGEST_SCRIPT || text.includes('\0'))
      return undefined;
    sources.set(file, text);
    return tracedFile(file, text);
  };
  const line = hook.args
    ? [hook.action, ...hook.args].map((word) => (word.includes('${') ? `"${word}"` : quoted(word))).join(' ')
    : hook.action;
  let outputs: Output[] = [];
  try {
    outputs = outputsOfShell(tracedAt(line, place), { HOME: machine.home ?? '~', ...variables }, readFile);
  } catch (error) {
    if (!(error instanceof RuleholdError || error instanceof RangeError)) throw error;
  }
  const messages = uniqueBy(
    asMessages(hook, outputs).flatMap((said) => messageOf(hook, said)),
    ({ file, line: at, text }) => [file, at, text].join(),
  );
  return { hook, messages, code: withoutWords([line, ...sources.values()].join('\n'), messages) };
}

/** What each of a host's hooks in force can say to the agent. Runs nothing. */
export const hookSpeech = (host: Host, machine: Machine, hooks: readonly Hook[]): HookSpeech[] =>
  hooks
    .filter(
      (hook) => isInForce(hook) && (hook.type === 'prompt' || hook.type === 'command') && !isGateHook(machine, hook),
    )
    .map((hook) => speechOf(host, machine, hook));
