import { remembering } from './values.ts';

/**
 * Computes once for each object. Keyed on what a `FileSystem` returned (a file's bytes, a folder's entries), it
 * parses once on a frozen machine, and is never stale on a live one.
 */
export function weakMemo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return remembering(compute, new WeakMap());
}
