// A transcript names Codex's calls as the model made them. Its hooks, and so the policy, see them under other names.
import { fileURLToPath } from 'node:url';
import { quoted } from '../../shell/scripts.ts';
import { stringAt, stringsOf } from '../../system/values.ts';
import { recordAt } from '../json-values.ts';
import type { Payload } from '../protocol.ts';
import type { RecordedCall, TranscriptEvent } from '../transcript.ts';

const SHELL_TOOLS = ['exec_command', 'shell_command', 'shell'];

function commandLine(command: unknown): string {
  if (typeof command === 'string') return command;
  const words = stringsOf(command);
  const [, flag = '', script] = words;
  return script !== undefined && words.length === 3 && /^-l?c$/.test(flag) ? script : words.map(quoted).join(' ');
}

/** Undefined for `exec`, a script that no hook sees. The calls that it makes are recorded by themselves. */
export function callIn(item: Payload, input: Payload): RecordedCall | undefined {
  const [id = '', name = '', space = ''] = ['call_id', 'name', 'namespace'].map((key) => stringAt(item, key));
  if (name === 'exec') return undefined;
  if (!SHELL_TOOLS.includes(name)) {
    return { id, tool: space.startsWith('mcp__') ? `${space.replace(/__$/, '')}__${name}` : name, input };
  }
  const command = commandLine(input['cmd'] ?? input['command']);
  return { id, tool: 'Bash', input: { command }, folder: stringAt(input, 'workdir') };
}

function patchSection([file, change]: [string, unknown]): string {
  const type = stringAt(change, 'type');
  if (type === 'delete') return `*** Delete File: ${file}`;
  if (type === 'add')
    return `*** Add File: ${file}\n${stringAt(change, 'content')?.replace(/\n$/, '').replace(/^/gm, '+')}`;
  const target = stringAt(change, 'move_path');
  const hunks = (stringAt(change, 'unified_diff') ?? '').replace(/^@@.*/gm, '@@').replace(/^\\.*\n?/gm, '');
  return `*** Update File: ${file}\n${target === undefined ? '' : `*** Move to: ${target}\n`}${hunks.replace(/\n$/, '')}`;
}

function folderAt(address: string | undefined): string | undefined {
  try {
    return address?.startsWith('file:') ? fileURLToPath(address) : address;
  } catch {
    return undefined;
  }
}

/** A call that a script made, with its result. Most models make all their calls this way. */
export function scriptedCallIn(item: Payload): TranscriptEvent[] {
  const id = stringAt(item, 'id') ?? '';
  if (!id.startsWith('exec-')) return [];
  const ended = item['status'] === 'completed' ? 'ran' : 'failed';
  const outcome = item['status'] === 'declined' ? 'refused' : ended;
  const made = (call: Omit<RecordedCall, 'id'>): TranscriptEvent[] => [
    { kind: 'call', id, ...call },
    { kind: 'result', id, outcome, output: stringAt(item, 'aggregated_output') ?? '' },
  ];
  if (item['type'] === 'CommandExecution') {
    return made({
      tool: 'Bash',
      input: { command: commandLine(item['command']) },
      folder: folderAt(stringAt(item, 'cwd')),
    });
  }
  if (item['type'] !== 'FileChange') return [];
  const sections = Object.entries(recordAt(item, 'changes')).map(patchSection);
  return made({
    tool: 'apply_patch',
    input: { command: ['*** Begin Patch', ...sections, '*** End Patch'].join('\n') },
  });
}
