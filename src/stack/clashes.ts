import type { Host } from '../hosts/host.ts';
import { findClashes, saysSomething } from '../markdown/clashes.ts';
import { rulesBySource, rulesOf } from '../markdown/rules.ts';
import type { Clash, Rule } from '../model/rule.ts';
import { LAYERS, type Source } from '../model/source.ts';
import { concatenated, groupBy, uniqueBy } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import type { Survey } from './survey.ts';
import { folderGovernedBy, type View } from './views.ts';

export interface SentClash extends Clash {
  /** The hosts that send both rules together. */
  hosts: Host[];
}

/** A rule that repeats an earlier one, as in a copied or linked file, is left out. */
function withoutRepeats(rules: readonly Rule[]): Rule[] {
  const byText = new Map<string, Rule>();
  return rules.filter((rule) => {
    const earlier = byText.get(rule.text);
    byText.set(rule.text, earlier ?? rule);
    return !earlier || String([earlier.headings, earlier.leadIns]) !== String([rule.headings, rule.leadIns]);
  });
}

/** The rules of a view, each once. */
export const distinctRules = ({ sources }: View): Rule[] => withoutRepeats(rulesOf(sources));

/** Starting in a folder and reading a file there often send the same text. */
export const distinctViews = (views: readonly View[]): View[] =>
  uniqueBy(views, ({ host, sources }) =>
    [host.id, ...sources.map(({ file, lines }) => `${file}:${lines[0]?.line}:${lines.length}`)].join('\0'),
  );

/** The same for two pairs that differ only in which host's copy of a folder's file they are in. */
export const pairKey = (root: string, rules: readonly Rule[]): string =>
  rules
    .map(({ file, text }) => `${folderGovernedBy(root, file)}\0${text}`)
    .sort()
    .join('\0');

/** Only a nearer layer can excuse itself. Where the permission is the wider rule, the two simply conflict. */
function withDirection(clash: Clash): Clash {
  const { kind, a, b } = clash;
  const isBackwards = kind === 'waiver' && LAYERS.indexOf(b.layer) < LAYERS.indexOf(a.layer);
  return isBackwards ? { ...clash, kind: 'polarity', a: b, b: a } : clash;
}

// Most rules only describe, and a file is in many views: sift each file once.
const sifted = weakMemo((rules: readonly Rule[]) => rules.filter(saysSomething));

export const rulesThatSaySomething = (sources: readonly Source[]): Rule[] =>
  concatenated(rulesBySource(sources).map(sifted));

const known = new WeakMap<readonly View[], SentClash[]>();

/** The clashes between rules that some host sends together, from some folder, for some file. */
export function clashesOf({ root, views }: Pick<Survey, 'root' | 'views'>): SentClash[] {
  const remembered = known.get(views);
  if (remembered) return remembered;
  const found = new Map<string, SentClash>();
  const candidatesIn = ({ sources }: View): Rule[] => withoutRepeats(rulesThatSaySomething(sources));
  for (const [host, own] of groupBy(views, (view) => view.host))
    for (const clash of findClashes(distinctViews(own).map(candidatesIn))) {
      const key = pairKey(root, [clash.a, clash.b]);
      const sent = found.get(key) ?? { hosts: [], ...withDirection(clash) };
      if (!sent.hosts.includes(host)) sent.hosts.push(host);
      found.set(key, sent);
    }
  const clashes = [...found.values()];
  known.set(views, clashes);
  return clashes;
}
