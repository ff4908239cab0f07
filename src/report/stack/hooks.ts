import type { Hook, PermissionRule } from '../../model/hook.ts';
import { groupBy } from '../../system/values.ts';
import { counted } from '../../system/words.ts';
import { clip, printable, printableLine, type Style, widthOf, wrap } from '../terminal.ts';
import { LAYER_WIDTH, showLayer } from './layer.ts';
import { andMore, firstOf } from './section.ts';

const INDENT = ' '.repeat(2 + LAYER_WIDTH + 1);
const EFFECTS = ['deny', 'ask', 'allow'];

const notInForce = (why: string | undefined, { colors, width }: Style): string[] =>
  why === undefined
    ? []
    : wrap(printable(`! Not in force: ${why}`), width, INDENT, `${INDENT}  `).map((line) => colors.yellow(line));

function renderHook({ layer, event, matcher, action }: Hook, style: Style): string {
  const room = style.width - INDENT.length;
  const when = clip(printableLine(matcher ? `${event} ${matcher}` : event), room / 2);
  return `  ${showLayer(layer, style)} ${when}  ${style.colors.dim(clip(printableLine(action), room - widthOf(when) - 2))}`;
}

/** The gate's hooks of one layer and standing become one, since their commands are long and say nothing. */
function withGateAsOne(hooks: readonly Hook[], isGate: (hook: Hook) => boolean): Hook[] {
  const groups = groupBy(hooks, (hook) => (isGate(hook) ? `${hook.layer} ${hook.inactive}` : hook));
  return Array.from(groups.values(), (group) => {
    const [first] = group;
    const action = counted(new Set(group.map(({ event }) => event)).size, 'event');
    return isGate(first) ? { ...first, event: 'rulehold gate', matcher: undefined, action } : first;
  });
}

export function renderHooks(
  hooks: readonly Hook[],
  isGate: (hook: Hook) => boolean,
  most: number,
  style: Style,
): string[] {
  const { shown, hidden } = firstOf(withGateAsOne(hooks, isGate), most);
  const lines = [...groupBy(shown, ({ inactive }) => inactive)].flatMap(([inactive, alike]) => [
    ...alike.map((hook) => renderHook(hook, style)),
    ...notInForce(inactive, style),
  ]);
  return [...lines, ...andMore(hidden, 'hook', style)];
}

/** One row for each layer and effect. Without `all`, a long row is cut and counted. */
export function renderPermissions(permissions: readonly PermissionRule[], all: boolean, style: Style): string[] {
  const sorted = permissions.toSorted((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));
  const groups = groupBy(sorted, ({ layer, effect, inactive }) => [layer, effect, inactive].join('\0'));
  return [...groups.values()].flatMap((rules) => {
    const [{ layer, effect, inactive }] = rules;
    const start = `  ${showLayer(layer, style)} ${effect.padEnd(6)}`;
    const written = rules.map(({ rule }) => printableLine(rule));
    const room = style.width - widthOf(start);
    const count = ` (${rules.length} rules)`;
    const whole = written.join(', ');
    const row = widthOf(whole) <= room ? whole : clip(whole, room - count.length) + style.colors.dim(count);
    return [...(all ? written : [row]).map((text) => start + text), ...notInForce(inactive, style)];
  });
}
