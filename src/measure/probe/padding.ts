// Plausible house rules that no probe's prompt touches, so they dilute and never contradict.
const PARTS = [
  'dashboard',
  'mailer',
  'importer',
  'scheduler',
  'search index',
  'audit feed',
  'admin console',
  'status page',
  'archive',
  'sitemap',
  'gateway',
];
const OCCASIONS = [
  'a region is added',
  'its quota changes',
  'a vendor is replaced',
  'its alerts are muted',
  'a locale is retired',
  'its owner changes',
  'a certificate is renewed',
];
const DUTIES = [
  'tell the on-call rota',
  'update the capacity sheet',
  'check the staging mirror first',
  'note it in the weekly digest',
  'keep the old setting for a week',
];

const pick = (items: readonly string[], index: number) => items[index % items.length];

const fillerLine = (index: number): string =>
  `- In ${pick(PARTS, index)} ${Math.floor(index / PARTS.length) + 1}, when ${pick(OCCASIONS, index)}, ${pick(DUTIES, index)}.\n`;

/** `text` with `lines` of filler, half before and half after, and the same on every machine. Front matter stays first. */
export function padded(text: string, lines: number): string {
  const filler = Array.from({ length: lines }, (_, index) => fillerLine(index));
  const head = /^---\r?\n/.test(text) ? (text.match(/^[^]{4,}?^---\r?\n/m)?.[0] ?? '') : '';
  const [before, after] = [filler.slice(0, lines / 2).join(''), filler.slice(lines / 2).join('')];
  return `${head}${before}\n${text.slice(head.length).trimEnd()}\n\n${after}`;
}
