import type { Control, Guard } from '../model/control.ts';
import { listed } from '../system/words.ts';
import type { Keys, PolicyDocument } from './document.ts';
import { durationMs } from './duration.ts';
import { listOf, type WrittenControl } from './schema.ts';

function requireOneOf(document: PolicyDocument, keys: Keys, value: object, choices: string[]): void {
  const given = choices.filter((choice) => choice in value);
  if (given.length === 0) throw document.fault(keys, 'It refuses nothing.', `Add ${listed(choices, 'or')}.`);
  if (given.length > 1) throw document.fault(keys, `It has both ${listed(given)}.`, 'Make a control for each.');
}

function denialOf(document: PolicyDocument, keys: Keys, deny: NonNullable<WrittenControl['deny']>): Guard {
  requireOneOf(document, keys, deny, ['command', 'write', 'content', 'tool']);
  const { command, write, content, tool } = deny;
  if (tool !== undefined) return { kind: 'tool', name: tool, arguments: deny.arguments ?? {} };
  if (deny.arguments) {
    throw document.fault([...keys, 'arguments'], '"arguments" goes only with "tool".', 'Remove it, or name a tool.');
  }
  if (write !== undefined) return { kind: 'write', paths: listOf(write) };
  if (content) {
    requireOneOf(document, [...keys, 'content'], content, ['regex', 'pattern']);
    return { kind: 'content', ...content, files: listOf(content.files ?? '**') };
  }
  const commands = listOf(command).map((line) => line.trim());
  if (commands.includes('')) throw document.fault([...keys, 'command'], '"command" is empty.', 'Name a command.');
  return { kind: 'command', commands };
}

function guardOf(document: PolicyDocument, keys: Keys, control: WrittenControl): Guard {
  requireOneOf(document, keys, control, ['deny', 'lint', 'stop']);
  const { deny, lint, stop } = control;
  if (deny) return denialOf(document, [...keys, 'deny'], deny);
  if (!lint) return { kind: 'stop', require: listOf(stop?.require) };
  if (lint.with && lint.command) {
    throw document.fault([...keys, 'lint'], 'It names two linters.', 'Keep either "with" or "command".');
  }
  const { files, when = 'before', command, suppressions } = lint;
  return {
    kind: 'lint',
    files: listOf(files),
    when,
    command,
    suppressions: suppressions === undefined ? undefined : listOf(suppressions),
  };
}

export function parseControls(document: PolicyDocument, written: readonly WrittenControl[]): Control[] {
  const firstIndex = new Map<string, number>();
  return written.map((control, index) => {
    const keys = ['controls', index];
    const { id, backs, owner, due, message, examples, mode = 'deny' } = control;
    const earlier = firstIndex.get(id);
    if (earlier !== undefined) {
      const { line } = document.placeOf(['controls', earlier]);
      throw document.fault([...keys, 'id'], `The control on line ${line} is also called "${id}".`, 'Rename one.');
    }
    firstIndex.set(id, index);
    if (due !== undefined && owner === undefined) {
      throw document.fault([...keys, 'due'], '"due" is the time that an owner has, and there is none.', 'Add "owner".');
    }
    return {
      ...document.placeOf(keys),
      id,
      level: document.level,
      base: document.base,
      guard: guardOf(document, keys, control),
      mode,
      contexts: listOf(control.in),
      backs,
      owner,
      dueMs: due === undefined ? undefined : durationMs(due),
      message,
      examples: examples && { refuse: listOf(examples.refuse), pass: listOf(examples.pass) },
    };
  });
}
