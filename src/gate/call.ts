import type { Call } from '../model/call.ts';
import type { Guard } from '../model/control.ts';
import { effectsOf } from '../shell/analyse.ts';
import type { Effects } from '../shell/effects.ts';
import { Files } from '../shell/files.ts';
import { commandObjections } from './commands.ts';
import type { Gate } from './gate.ts';
import type { Objection } from './objections.ts';
import { plainReadTest } from './plain-reads.ts';
import { protectCommands, protectFiles } from './protection.ts';
import type { toolObjections } from './tools.ts';
import type { writeObjections } from './writes.ts';

/** The judges that need the glob matcher. The hook's usual path does not even carry them, so they are handed in. */
export type GlobJudges = () => { writeObjections: typeof writeObjections; toolObjections: typeof toolObjections };

export interface CallJudgement {
  effects: Effects;
  objections: Objection[];
}

export const hasGuard = ({ controls }: Gate, ...kinds: Guard['kind'][]): boolean =>
  controls.some(({ guard }) => kinds.includes(guard.kind));

async function effectsOfCall({ action }: Call, { machine, controls }: Gate): Promise<Effects> {
  if (action.kind === 'shell' && !plainReadTest(controls)(action.command))
    return effectsOf(action.command, action.cwd, machine);
  const files = new Files(machine);
  const writes = (action.kind === 'change' ? action.changes : []).map(({ file }) => ({
    file: files.locate(machine.cwd, file),
    named: file,
    reach: 'file' as const,
    via: [],
  }));
  return { runs: [], writes, gaps: [], textAfter: () => undefined };
}

/** Judges a call by what it runs, where it writes and which tool it is, but not by the text that it writes. */
export async function judgeCall(call: Call, gate: Gate, judges: GlobJudges): Promise<CallJudgement> {
  const effects = await effectsOfCall(call, gate);
  const { runs, writes, gaps } = effects;
  const objections = commandObjections(gate, effects);
  if (writes.length + gaps.length > 0 && hasGuard(gate, 'write')) {
    objections.push(...judges().writeObjections(gate, writes, gaps));
  }
  if (hasGuard(gate, 'tool')) objections.push(...judges().toolObjections(gate, call));
  objections.push(...protectFiles(gate, writes), ...protectCommands(runs));
  return { effects, objections };
}

/** Whether the text that the call writes must be judged too. Nothing is linted for a call that is refused anyway. */
export function needsText({ effects, objections }: CallJudgement, gate: Gate): boolean {
  if (effects.writes.length === 0 || objections.some(({ mode }) => mode === 'deny')) return false;
  const hasLocks = gate.policy.orders?.some(({ tiers }) => tiers.some(({ locked }) => locked)) ?? false;
  return hasLocks || hasGuard(gate, 'content', 'lint');
}
