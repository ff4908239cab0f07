import path from 'node:path';
import { hostById } from '../../src/hosts/registry.ts';
import { toPosix } from '../../src/system/paths.ts';
import { loadIn } from './loading-cases.ts';

/** Starts a host among `files`, and gives what it loads as short lines to compare. */
export function startHost(id, files, options) {
  const { loading, root, at } = loadIn(hostById(id).loader, files, options);
  const name = (file) => toPosix(path.isAbsolute(file) ? path.relative(root, file) : file).replace(/^repo\//, '');
  const place = ({ file, line }) => (line === undefined ? name(file) : `${name(file)}:${line}`);
  const summary = ({ sources, omitted }) => ({
    sent: sources.map(({ file, lines, layer, kind, continued, importedBy }) =>
      [`${name(file)}:${lines.map(({ line }) => line).join()}`, layer, kind, continued && 'continued']
        .concat(importedBy.map((step) => `< ${place(step)}`))
        .filter(Boolean)
        .join(' '),
    ),
    omitted: omitted.map((each) => `${place(each)} ${each.reason}${each.cause ? ` < ${place(each.cause)}` : ''}`),
  });
  return {
    loading,
    start: summary(loading.start),
    surprises: loading.start.sources.flatMap(({ file, surprises }) =>
      (surprises ?? []).map(({ kind, line }) => `${name(file)}:${line} ${kind}`),
    ),
    afterReading: (...names) => summary(loading.afterReading(names.map(at))),
    /** Takes every file of the repository as a candidate. */
    beyond: () => {
      const candidates = Object.keys({ ...files, ...options?.links }).filter((file) => /^repo\/.*\.mdc?$/.test(file));
      return summary(loading.beyondStart(candidates.map(at)));
    },
  };
}
