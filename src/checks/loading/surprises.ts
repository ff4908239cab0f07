import type { Surprise } from '../../model/source.ts';
import type { Survey } from '../../stack/survey.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import type { Problem } from '../check.ts';
import { hostIdsOf, realPathOf, sourcesByHost } from './evidence.ts';

/** One problem for each file that some host sends with a surprise of this kind. */
export function surprisesOf(survey: Survey, kind: Surprise['kind'], remedyFor: (file: string) => string): Problem[] {
  const found = [...sourcesByHost(survey)].flatMap(([host, sources]) =>
    sources.flatMap(({ file, surprises = [] }) =>
      surprises.filter((surprise) => surprise.kind === kind).map((surprise) => ({ ...surprise, host, file })),
    ),
  );
  return Array.from(groupBy(found, ({ file }) => realPathOf(survey, file)).values(), (group) => {
    const [{ file, line, why }] = group;
    const others = uniqueBy(group, (other) => other.line).slice(1, 3);
    return {
      message: `${survey.showPath(file)}: ${why}`,
      remedy: remedyFor(file),
      locations: [{ file, line }, ...others.map((other) => ({ file, line: other.line }))],
      hosts: hostIdsOf(group),
    };
  });
}
