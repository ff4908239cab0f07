import type { HookChange } from '../gate/wrap/plan.ts';
import { clip, printableLine, showPlace, type Style, wrap } from './terminal.ts';

const LABELS: Record<HookChange['change'], [done: string, planned: string]> = {
  wrapped: ['Wrapped', 'Would wrap'],
  unwrapped: ['Unwrapped', 'Would unwrap'],
  'already-wrapped': ['Already wrapped:', 'Already wrapped:'],
  left: ['Left alone', 'Would leave alone'],
};

export function renderWrap(hooks: readonly HookChange[], dryRun: boolean, style: Style): string[] {
  const { colors, width } = style;
  return hooks.flatMap((hook) => {
    const { host, event, command, change, why } = hook;
    const note = why !== undefined && change.match(/^(?:already-)?wrapped/) ? `Not behind the gate yet. ${why}` : why;
    return [
      ...wrap(
        `${colors.bold(LABELS[change][dryRun ? 1 : 0])} the ${event} hook at ${showPlace(style, hook)} (${host})`,
        width,
        '',
        '  ',
      ),
      colors.dim(`  ${clip(printableLine(command), width - 2)}`),
      ...(note === undefined ? [] : wrap(printableLine(note), width, '  ')),
    ];
  });
}
