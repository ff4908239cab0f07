import type { Call } from '../model/call.ts';
import { globMatcher } from '../system/glob.ts';
import { isRecord } from '../system/values.ts';
import { regexMatches } from './content/regex.ts';
import type { Gate } from './gate.ts';
import { type Objection, objection } from './objections.ts';

/** The values at a dotted key. A list stands for each of its items, unless the key gives an index. */
function valuesAt(value: unknown, [key, ...rest]: readonly string[]): unknown[] {
  if (Array.isArray(value)) {
    if (key !== undefined && /^\d+$/.test(key)) return valuesAt(value[Number(key)], rest);
    return value.flatMap((item) => valuesAt(item, key === undefined ? [] : [key, ...rest]));
  }
  if (key === undefined) return value === undefined ? [] : [value];
  return isRecord(value) && Object.hasOwn(value, key) ? valuesAt(value[key], rest) : [];
}

export function toolObjections(gate: Gate, { tool, input }: Call): Objection[] {
  const matches = ([key, regex]: [string, string]) =>
    valuesAt(input, key.split('.')).some(
      (value) =>
        regexMatches(regex, typeof value === 'string' ? value : JSON.stringify(value), gate.deadline).length > 0,
    );
  return gate.controls.flatMap((control) => {
    const { guard } = control;
    // A slash in a tool's name is no folder, so a star takes it in.
    if (guard.kind !== 'tool' || !globMatcher([guard.name.replaceAll('/', ':')])(tool.replaceAll('/', ':'))) return [];
    const conditions = Object.entries(guard.arguments);
    if (!conditions.every(matches)) return [];
    const how = conditions.length === 0 ? 'here' : `with this ${conditions.map(([key]) => `\`${key}\``).join(' and ')}`;
    return [objection(gate, control, { subject: tool, reason: `The tool ${tool} is forbidden ${how}.` })];
  });
}
