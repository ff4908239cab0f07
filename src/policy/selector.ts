import { RUN_TIME_SOURCES, type Selector } from '../model/order.ts';
import { LAYERS } from '../model/source.ts';

export const SOURCE_NAMES: readonly string[] = [...LAYERS, ...RUN_TIME_SOURCES];

/** Splits `FILE#words` at the first `#` that follows the file's name. */
export function splitReference(written: string): { path: string; section?: string } {
  const mark = written.search(/#(?![/\\])/);
  if (mark === -1) return { path: written };
  const section = written.slice(mark).replace(/^#+/, '').trim();
  return { path: written.slice(0, mark).trim(), section: section || undefined };
}

/** Undefined for a bare word that names no layer or run-time source. A file of such a name is written `./NAME`. */
export function selectorOf(written: string): Selector | undefined {
  const layer = LAYERS.find((name) => name === written);
  if (layer) return { kind: 'layer', layer };
  const source = RUN_TIME_SOURCES.find((name) => name === written);
  if (source) return { kind: 'run-time', source };
  const reference = splitReference(written);
  return reference.path !== '' && /[./\\*#]/.test(written) ? { kind: 'file', ...reference } : undefined;
}
