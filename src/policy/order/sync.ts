import type { Order } from '../../model/order.ts';
import type { Layer, Source } from '../../model/source.ts';
import { isInside } from '../../system/paths.ts';
import { uniqueBy } from '../../system/values.ts';
import { filesAt } from '../paths.ts';
import type { Setting } from './tiers.ts';

/** A file that heads a layer, and the orders that it should quote. */
export interface SyncTarget {
  file: string;
  orders: Order[];
  /** It lies outside the repository, or is a link to a file that does. */
  outside: boolean;
}

const PROSE_FILE = /\.(?:md|mdc|markdown|txt)$/i;

/**
 * A shared file quotes only what is the same for all who share it: a committed one the project's order, where there
 * is one, and a managed one the managed order.
 */
function ordersFor(orders: readonly Order[], layer: Layer, outside: boolean): Order[] {
  if (layer === 'managed') return orders.filter(({ level }) => level === 'managed');
  const ofProject = orders.filter(({ level }) => level === 'project');
  return outside || ofProject.length === 0 ? [...orders] : ofProject;
}

/** Main instruction files, and those that a runner injects in any context. An import or a rules file heads no layer. */
export function syncTargets(setting: Setting & { root: string }, sources: readonly Source[]): SyncTarget[] {
  const { machine, root } = setting;
  const { orders = [] } = setting.policy;
  const injected = orders.flatMap(({ base, tiers }) =>
    tiers
      .flatMap((tier) => tier.sources)
      .flatMap((source) => (source.kind === 'file' && source.injected ? filesAt(machine, base, source.path) : []))
      .filter((file) => PROSE_FILE.test(file))
      .map((file) => ({ file, layer: 'injected' as const })),
  );
  const realPathOf = ({ file }: { file: string }) => machine.fs.realPath(file) ?? file;
  const heads = uniqueBy([...sources.filter(({ kind }) => kind === 'instructions'), ...injected], realPathOf);
  return heads.map((head) => {
    const outside = !isInside(root, realPathOf(head));
    return { file: head.file, outside, orders: ordersFor(orders, head.layer, outside) };
  });
}
