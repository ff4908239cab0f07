import path from 'node:path';
import { rootedPath } from '../policy/paths.ts';
import { Files } from '../shell/files.ts';
import { filesUnder } from '../shell/listing.ts';
import type { Machine } from '../system/machine.ts';
import { isInside } from '../system/paths.ts';
import { once } from '../system/values.ts';
import { landingPath, matcherFrom } from './content/scope.ts';

/** The files that one path of a write control stands for. */
export interface Area {
  /** The fixed start of the path, with links resolved. */
  start: string;
  glob: string | undefined;
  covers: (file: string) => boolean;
  /** The files at or under `folder` that it covers now. */
  filesIn: (folder: string) => string[];
}

export function areaOf(machine: Machine, base: string, written: string): Area {
  const { start: named, glob } = rootedPath(machine, base, written);
  const start = landingPath(machine.fs, named);
  const fold = (file: string) => (machine.platform === 'linux' ? file : file.toLowerCase()).normalize();
  const tests = [...new Set([named, start])].map(fold).map((folder) => {
    // Most writes are elsewhere, and then the glob is never compiled.
    const matcher = once(() => matcherFrom(folder, [glob ?? '**'], machine));
    return (file: string) => isInside(folder, file) && (glob === undefined || matcher()(file));
  });
  const covers = (file: string) => tests.some((test) => test(fold(file)));
  const filesIn = (folder: string) => {
    const top = isInside(fold(folder), fold(start)) || isInside(fold(folder), fold(named)) ? start : folder;
    if (!isInside(fold(start), fold(top))) return [];
    const found = filesUnder(new Files(machine), top).map((name) => path.join(top, name));
    return found.filter(covers);
  };
  return { start, glob, covers, filesIn };
}
