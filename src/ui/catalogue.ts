// Keeps one copy of each rule, source and omission, however many hosts, folders and files share it.
import { lostRules, ruleKeyOf } from '../answers/sent.ts';
import { fileLinesOf } from '../checks/file-lines.ts';
import { rulesOf } from '../markdown/rules.ts';
import type { Omission } from '../model/omission.ts';
import { type Place, placeKey } from '../model/place.ts';
import type { Rule } from '../model/rule.ts';
import { describeTrigger, type Source, textOf } from '../model/source.ts';
import type { PageData, PageOmission, PageRule, PageSource } from '../page/data.ts';
import { OMISSION_LABELS } from '../report/stack/omissions.ts';
import type { Survey } from '../stack/survey.ts';
import { tokensOf } from '../stack/tokens.ts';
import { isInside } from '../system/paths.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { shortened } from '../system/words.ts';
import { rowsOf, shapeOf } from './rows.ts';
import { newTable } from './table.ts';

export interface Catalogue {
  tables: Pick<PageData, 'rules' | 'sources' | 'omissions' | 'lists'>;
  /** What `tables.rules` was made from, in the same order. */
  originals: Rule[];
  ruleIndex: (rule: Rule) => number;
  /** These two return an index of `tables.lists`. */
  sourceList: (sources: readonly Source[]) => number;
  omissionList: (omitted: readonly Omission[]) => number;
}

const REASONS = Object.keys(OMISSION_LABELS);
const LONGEST_LEAD_IN = 80;

export const shownPlace = ({ showPath }: Survey, { file, line }: Place): Place => ({ file: showPath(file), line });

function ruleTable(survey: Survey) {
  const table = newTable<PageRule>();
  const originals: Rule[] = [];
  const [keyOf, linesOf] = [ruleKeyOf(survey), fileLinesOf(survey.machine.fs)];
  const firstWithKey = new Map<string, number>();
  const describe = (rule: Rule): PageRule => {
    const { file, line, layer, text, headings, leadIns } = rule;
    const twin = firstWithKey.get(keyOf(rule));
    firstWithKey.set(keyOf(rule), twin ?? originals.length);
    originals.push(rule);
    const leadIn = leadIns.at(-1);
    return {
      ...shownPlace(survey, rule),
      layer,
      text,
      under: headings.at(-1),
      leadIn: leadIn && shortened(leadIn, LONGEST_LEAD_IN),
      ...shapeOf(rule, linesOf(file)[line - 1] ?? ''),
      twin,
    };
  };
  const ruleIndex = weakMemo((rule: Rule) =>
    table.indexOf(`${rule.layer}:${placeKey(rule)}:${rule.text}`, () => describe(rule)),
  );
  return { rules: table.items, originals, ruleIndex };
}

/** A repository's file can name any path as an import. What the host did not take from outside stays off the page. */
function mayQuote({ root, machine }: Survey, { file, reason, cause }: Omission): boolean {
  const real = machine.fs.realPath(file) ?? file;
  const isNamedByRepository = isInside(root, file) || (cause !== undefined && reason.startsWith('import-'));
  return !isNamedByRepository || isInside(root, real);
}

export function newCatalogue(survey: Survey): Catalogue {
  const { showPath } = survey;
  const { rules, originals, ruleIndex } = ruleTable(survey);
  const [sources, omissions, lists] = [newTable<PageSource>(), newTable<PageOmission>(), newTable<number[]>()];
  const contents = newTable<undefined>();
  const contentOf = weakMemo((lines: Source['lines']) =>
    contents.indexOf(`${lines[0]?.line}:${lines.at(-1)?.line}:${textOf({ lines })}`, () => undefined),
  );

  const sourceIndex = (source: Source, _: number, together: readonly Source[]): number => {
    const { file, layer, kind, trigger, importedBy, continued, lines, surprises = [] } = source;
    const onReading = trigger.when === 'read' ? describeTrigger(trigger, showPath) : undefined;
    const reasons = surprises.map(({ why }) => why);
    const key = [file, layer, kind, onReading, importedBy.map(placeKey), reasons, contentOf(lines)].join('\0');
    return sources.indexOf(key, () => ({
      file: showPath(file),
      layer,
      kind,
      tokens: tokensOf([source]),
      onReading,
      importedBy: importedBy.map((place) => shownPlace(survey, place)),
      continued,
      surprises: reasons,
      rows: rowsOf(lines, rulesOf(together.filter((run) => run.file === file && run.kind === kind)), ruleIndex),
    }));
  };

  const omissionIndex = (omission: Omission): number => {
    const { file, line, layer, reason, why, remedy, cause } = omission;
    return omissions.indexOf([file, line, reason, why, cause && placeKey(cause)].join('\0'), () => ({
      file: showPath(file),
      line,
      layer,
      reason,
      label: OMISSION_LABELS[reason],
      rank: REASONS.indexOf(reason),
      why,
      remedy,
      cause: cause && shownPlace(survey, cause),
      rules: mayQuote(survey, omission) ? lostRules(survey, omission).map(ruleIndex) : [],
    }));
  };

  const listIndex = (indexes: number[]) => lists.indexOf(indexes.join(), () => indexes);
  return {
    tables: { rules, sources: sources.items, omissions: omissions.items, lists: lists.items },
    originals,
    ruleIndex,
    sourceList: (list) => listIndex(list.map(sourceIndex)),
    omissionList: (list) => listIndex([...new Set(list.map(omissionIndex))]),
  };
}
