import type { Force } from '../../model/directive.ts';
import { CONDITIONS } from './clauses.ts';
import { isMarked, termsOf, type Token, tokensOf } from './tokens.ts';

/** What the headings and lead-ins above a rule do to it. */
export interface Setting {
  /** The force of an item that gives none itself. `ask` is that of a list under "Ask first:". */
  force?: Force | 'ask';
  /** What is not to be done to each item: the "commit" of "Never commit:". */
  verb?: string;
  /** The items are specimens or history, and order nothing unless they say so outright. */
  illustrates?: boolean;
  /** "When releasing:", "In tests:". */
  opening: Token[];
  /** The terms of each heading and lead-in, innermost first. */
  topics: string[][];
}

const FRAMES: [Setting['force'] | 'example', RegExp][] = [
  // The rows under a header of two columns are read as "this, not that".
  [undefined, /^[^|]*\|[^|]*$/],
  [undefined, /\bdo(?:'?s)? (?:and|&|\/|vs\.?) don'?t|\bdo\/don'?t/],
  [
    'example',
    /\|.*\b(?:don'?t|bad|wrong|avoid|instead|old|before)\b|\b(?:don'?t|bad|wrong|avoid|instead|old|before)\b.*\|/,
  ],
  ['ask', /\bask (?:me )?(?:first|before)|\b(?:approval|permission|confirmation|confirm|asking)\b/],
  ['require', /\b(?:never|don'?t|do not) (?:forget|skip|omit)\b/],
  [
    'forbid',
    /\b(?:never|don'?ts?|do not|avoid|forbidden|prohibited|banned|disallowed|off.limits|hands off|(?:leave|keep) out|skip these|not (?:to|do|allowed|permitted)|(?:must|should|may) ?not|anti.?patterns?)\b|[❌🚫⛔]|禁止/u,
  ],
  // Specimens of what is wrong.
  ['example', /\b(?:examples?|e\.g|bad|wrong|incorrect|poor|worst|naive\w*|insecure|vulnerable|reject\w*|tempt\w+)\b/],
  ['example', /\b(?:mistake|blunder|slip|pitfall|gotcha|trap|footgun|myth|misconception|smell|symptom|red flag)s?\b/],
  ['example', /\b(?:hacks|cheats|excuses|causes|failure modes|warning signs?|(?:watch|look) (?:out )?for)\b/],
  ['example', /\b(?:common|known) (?:bug|error|issue|problem|failure)s?\b|^\W*(?:before|slow|broken|flaky|unsafe)\W*$/],
  // The past, the future, and what merely exists.
  ['example', /\b(?:history|background|deprecated|obsolete|outdated|superseded|used to|no longer)\b/],
  ['example', /\b(?:(?:old|previous|former) \w+|roadmap|ideas|alternatives|non.goals?|out of scope)\b/],
  ['example', /\b(?:troubleshooting|contents|overview|features|glossary|supported|options)\b/],
  // Explanations.
  ['example', /^\W*(?:why\b|ways (?:to|of|that)|reasons|signs|things that|what (?:went|goes|happen|br[eo]))/],
  ['example', /^\W*how (?:to (?:lose|break|fail|ruin)|(?!(?:to|we|i|you) )\w.* (?:happen|work|break|fail)s?\b)/],
  ['example', /\bthat (?:will|get)\b/],
  ['permit', /^\W*(?:allowed|permitted|you may|you can)\b/],
];

/** Only the words that lead to the colon set a force: "Never push. Do this instead:" forbids nothing below it. */
export function frameOf(text: string): Setting['force'] | 'example' {
  if (text === '') return undefined;
  const lead = (
    text
      .toLowerCase()
      .replaceAll('’', "'")
      .split(/[.;!] /)
      .at(-1) ?? ''
  ).slice(-200);
  if (/\binstead\W*$/.test(lead) && !lead.includes('|')) return undefined;
  const frame = FRAMES.find(([, pattern]) => pattern.test(lead))?.[0];
  // A long lead-in with a ban in it is a rule of its own, and its list may hold either the banned things or the remedy.
  return frame === 'forbid' && lead.split(' ').length > 7 ? 'example' : frame;
}

function bannedVerb([never, verb, ...rest]: readonly Token[]): string | undefined {
  return never?.mark === 'never' && verb?.form === 'base' && termsOf(rest).length === 0 ? verb.term : undefined;
}

const settings = new Map<string, Setting>();

export function settingOf(headings: readonly string[], leadIns: readonly string[]): Setting {
  const above = [...headings, ...leadIns].reverse();
  const key = `${leadIns.length}\n${above.join('\n')}`;
  const known = settings.get(key);
  if (known) return known;
  const near = above.slice(0, leadIns.length + 1);
  const frames = near.map((text, at) => {
    const frame = frameOf(text);
    const introduces = at >= leadIns.length || /[:：|]|\*\*$/.test(text);
    return frame && !introduces ? 'example' : frame;
  });
  const isTurned = /^\W*(?:do|always|good|instead|correct|prefer(?:red)?)\W*$/i.test(near[0] ?? '');
  const frame = isTurned ? undefined : frames.find((found) => found !== undefined);
  const tokens = above.map((text) => tokensOf(text.slice(0, 300)));
  const setting: Setting = {
    force: frame === 'example' ? undefined : frame,
    illustrates: frame === 'example' || undefined,
    verb: frame === 'forbid' ? bannedVerb(tokens[0] ?? []) : undefined,
    opening: tokens.filter(([first]) => isMarked(first, ...CONDITIONS, 'in', 'to', 'unless')).flat(),
    topics: tokens.map(termsOf),
  };
  settings.set(key, setting);
  return setting;
}
