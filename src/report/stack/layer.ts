import type { Layer } from '../../model/source.ts';
import type { Style } from '../terminal.ts';

const COLORS = {
  managed: 'red',
  injected: 'yellow',
  user: 'magenta',
  project: 'blue',
  local: 'magenta',
  nested: 'cyan',
  memory: 'green',
} as const satisfies Record<Layer, string>;

export const LAYER_WIDTH = 'injected'.length;

export const showLayer = (layer: Layer, { colors }: Style): string => colors[COLORS[layer]](layer.padEnd(LAYER_WIDTH));
