import type { PageData, PageRule, PageSource } from '../data.ts';
import type { Scene } from '../scene.ts';
import { placeName } from '../words.ts';

export interface Delivery {
  status: 'sent' | 'later' | 'not-sent';
  detail: string;
}

function copyAmong(rules: PageRule[], sources: PageSource[], rule: PageRule | undefined): PageRule | undefined {
  return sources
    .flatMap(({ rows }) => rows.flatMap((row) => (typeof row === 'number' ? (rules[row] ?? []) : [])))
    .find(({ text, leadIn }) => text === rule?.text && leadIn === rule.leadIn);
}

/** Whether the host of `scene` sends a rule, under any of the names that links give its file. */
export function deliveryOf({ rules, speech }: PageData, scene: Scene, index: number): Delivery {
  const said = speech.find(({ rule, hosts }) => rule === index && hosts.includes(scene.host.id));
  if (said) return { status: 'later', detail: `when its ${said.event} hook says so` };
  const identity = (at: number) => rules[at]?.twin ?? at;
  const isIt = (row: unknown) => typeof row === 'number' && identity(row) === identity(index);
  const within = (sources: PageSource[]) => sources.find(({ rows }) => rows.some(isIt));
  const [atStart, waiting] = [within(scene.atStart), within(scene.waiting)];
  if (atStart?.kind === 'injected') return { status: 'sent', detail: 'by a runner or brief (declared, not observed)' };
  if (atStart) return { status: 'sent', detail: 'at the start' };
  if (within(scene.added)) return { status: 'sent', detail: `on reading \`${scene.file}\`` };
  if (waiting) return { status: 'later', detail: `only on reading \`${waiting.onReading}\`` };
  const copy = copyAmong(rules, [...scene.atStart, ...scene.added], rules[index]);
  if (copy) return { status: 'not-sent', detail: `not this line, but the same words from \`${placeName(copy)}\`` };
  const omission = scene.omitted.find((lost) => lost.rules.some(isIt));
  return { status: 'not-sent', detail: omission ? `not sent. ${omission.why}` : 'not sent' };
}
