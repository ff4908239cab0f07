import type { Order, Tier } from '../../model/order.ts';
import { partsOf } from './sections.ts';
import { claimsOn, type Setting } from './tiers.ts';

/** All that `tier` would hold of `file` if it had this text. White space that ends a line or a part does not count. */
export function lockedTextOf(
  setting: Setting,
  { order, tier }: { order: Order; tier: Tier },
  file: string,
  text: string | undefined,
): string {
  return partsOf(text?.replace(/^\uFEFF/, '') ?? '')
    .filter(({ headings }) => claimsOn(setting, order, { file, headings })[0]?.tier === tier)
    .map((part) =>
      part.lines
        .map((line) => line.text.trimEnd())
        .join('\n')
        .trim(),
    )
    .join('\n')
    .trim();
}
