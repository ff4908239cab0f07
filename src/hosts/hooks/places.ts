import path from 'node:path';

/** Each of `names` in each of `folders`. A folder is undefined on a machine without a home. */
export const pathsIn = (folders: readonly (string | undefined)[], ...names: string[]): string[] =>
  folders.flatMap((folder) => (folder === undefined ? [] : names.map((name) => path.join(folder, name))));
