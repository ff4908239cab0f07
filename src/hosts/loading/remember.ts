import { disk, type FileSystem } from '../../system/file-system.ts';
import { weakMemo } from '../../system/weak-memo.ts';

/**
 * Computes once for each snapshot of the file system and each set of (JSON) arguments, so that a survey of thousands
 * of start folders shares the work. The live disk may change, so nothing is kept for it.
 */
export function remembered<Args extends unknown[], Value>(
  compute: (fs: FileSystem, ...args: Args) => Value,
): (fs: FileSystem, ...args: Args) => Value {
  const knownOn = weakMemo((_fs: FileSystem) => new Map<string, { value: Value }>());
  return (fs, ...args) => {
    if (fs === disk) return compute(fs, ...args);
    const known = knownOn(fs);
    const key = args.length === 1 && typeof args[0] === 'string' ? args[0] : JSON.stringify(args);
    let entry = known.get(key);
    if (!entry) known.set(key, (entry = { value: compute(fs, ...args) }));
    return entry.value;
  };
}
