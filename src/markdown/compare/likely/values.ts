import { once } from '../../../system/values.ts';
import { OPPOSITES } from '../../vocabulary/relatives.ts';
import { OWN_THINGS } from '../../vocabulary/synonyms.ts';
import { entriesOf, rowsOf } from '../../vocabulary/table.ts';
import { REMEDIES } from '../../vocabulary/verbs.ts';
import { type Option, optionsMentioned, picksOf } from '../choices.ts';
import { type Claim, claimsOf, isReport } from '../claims.ts';
import { isLanguage, telling, termsIn } from '../scope.ts';
import { distinct, gistOf, hasKin, isAgainst, missingFrom, shareIn, wordsOf } from './gists.ts';
import { either, type Evidence, groundOf, isFirm, upTo } from './ground.ts';

/** "Moment is deprecated", "`grep` is slow" and "Black defaults to 88" name a value and choose none. */
const describes = (claim: Claim): boolean =>
  claim.force === 'state' &&
  (/\b(?:deprecated|legacy|obsolete|retired|defaults to|comes? with|ran)\b|^`[^`]*` is \d/i.test(claim.sentence) ||
    (picksOf(claim).length === 0 &&
      optionsMentioned(claim).some(({ words }) => words.every((word) => claim.given.includes(word)))));

const oppositesOf = once(() => {
  const rows = rowsOf(OPPOSITES).map((row) => row.split(' | ').map((side) => entriesOf(side).flatMap(termsIn)));
  const byTerm = new Map<string, string[]>();
  for (const [one = [], other = []] of rows.flatMap((sides) => [sides, sides.toReversed()]))
    for (const term of one) byTerm.set(term, [...(byTerm.get(term) ?? []), ...other]);
  return byTerm;
});

/** Two terms, one from each claim, that are opposites. */
function oppositesIn(a: Claim, b: Claim): string[] {
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  for (const term of ours) {
    const opposite = oppositesOf()
      .get(term)
      ?.find((other) => theirs.includes(other) && !ours.includes(other));
    if (opposite && !theirs.includes(term)) return [term, opposite];
  }
  return [];
}

/** "Black is retired; don't run it" and "migrate npm scripts" name an option without choosing it. */
const disowns = ({ rule }: Claim, words: readonly string[]): boolean =>
  claimsOf(rule).some(
    (claim) => (isAgainst(claim) || REMEDIES.has(claim.action)) && shareIn(words, claim.object) === 1,
  );

const isAlsoIn = ({ rule }: Claim, words: readonly string[] = []): boolean =>
  claimsOf(rule).some((claim) => !isAgainst(claim) && words.every((word) => claim.terms.includes(word)));

/** Two amounts in one unit, or in none, with no value in common. */
function excludeEachOther({ amount: a }: Claim, { amount: b }: Claim): boolean {
  if (!a || !b || (a.unit !== b.unit && a.unit !== '' && b.unit !== '')) return false;
  return a.low > b.high || b.low > a.high;
}

/** Two options of one family, one from each claim, that the other rule does not also ask for. */
function rivalsIn(a: Claim, b: Claim): Option[] {
  for (const ours of optionsMentioned(a))
    for (const theirs of optionsMentioned(b)) {
      const areRivals = ours.family === theirs.family && ours.option !== theirs.option;
      if (areRivals && !isAlsoIn(b, ours.words) && !isAlsoIn(a, theirs.words)) return [ours, theirs];
    }
  return [];
}

/** Whether `claim` names something that `other` does not, in full or for short. */
const hasOwnName = ({ names, terms }: Claim, other: Claim): boolean =>
  names.some(
    (name) =>
      terms.includes(name) &&
      !isLanguage(name) &&
      !gistOf(other.rule).some((term) => term.includes(name) || name.endsWith(`.${term}`)),
  );

/** Two rules that share no more than one of these measure different things. */
const MEASURES = ['character', 'line', 'second-unit', 'minute', 'percent', 'word'];

/** What sets two demands against each other. */
interface Contrast {
  family?: Option['family'];
  opposites: string[];
  areDisjoint: boolean;
  namesDiffer: boolean;
  /** Whether a term is one of the things set against each other, and so says nothing of what they are for. */
  isValue: (term: string) => boolean;
}

function contrastOf(a: Claim, b: Claim): Contrast | undefined {
  const [rivals, opposites, areDisjoint] = [rivalsIn(a, b), oppositesIn(a, b), excludeEachOther(a, b)];
  const namesDiffer = hasOwnName(a, b) && hasOwnName(b, a);
  const known = [...rivals.flatMap(({ words }) => words), ...opposites];
  if (known.length === 0 && !areDisjoint && !namesDiffer) return undefined;
  if (rivals.some(({ words }, at) => disowns(at === 0 ? a : b, words))) return undefined;
  const measures = areDisjoint ? MEASURES : [];
  const values = known.length > 0 || areDisjoint ? [...known, ...measures] : [...a.names, ...b.names];
  const isValue = (term: string): boolean => values.includes(term) || /^\d/.test(term);
  return { family: rivals[0]?.family, opposites, areDisjoint, namesDiffer, isValue };
}

/** What `claim` says and `other` does not. A vague noun counts where it is what the rule is about: "for users". */
function ownTermsOf({ terms, given, object }: Claim, other: Claim, { isValue }: Contrast): string[] {
  const particulars = distinct([
    ...telling(terms),
    ...terms.filter((term) => OWN_THINGS.has(term) && (given.includes(term) || term === object[0])),
  ]);
  return missingFrom([...gistOf(other.rule), ...other.terms], particulars).filter((term) => !isValue(term));
}

/** "The examples use npm" is about those alone, and "Kubernetes names" are outside a rule "for Terraform". */
const reportsException = (claim: Claim, other: Claim): boolean =>
  isReport(claim) &&
  (/^the /i.test(claim.sentence) || other.given.some((term) => isLanguage(term) && !claim.terms.includes(term)));

const namesOneThing = ({ commands }: Claim): boolean => commands.length <= 1 && !commands[0]?.includes(' ');

/** The evidence that two demands want different things in one place. */
export function betweenDemands(a: Claim, b: Claim): Evidence | undefined {
  const both = [a, b];
  const contrast = both.some(describes) ? undefined : contrastOf(a, b);
  if (!contrast) return undefined;
  const { family, opposites, areDisjoint, namesDiffer, isValue } = contrast;
  if (!areDisjoint && both.some(({ force }) => force === 'forbid')) return undefined;
  const optionsPicked = either(both, (claim) => picksOf(claim).some((pick) => pick.family === family));
  const subject = gistOf(a.rule).filter((term) => !isValue(term) && hasKin(gistOf(b.rule), term));
  if (optionsPicked < 1 && subject.length === 0) return undefined;

  const own = [ownTermsOf(a, b, contrast), ownTermsOf(b, a, contrast)];
  const withOwnSubject = both.filter(({ given }, at) => own[at]?.some((term) => given.includes(term)));
  const [less = [], more = []] = own
    .map((terms) => terms.filter((term) => !family?.context().related.has(term)))
    .sort((x, y) => x.length - y.length);
  // Anything can be brief or lower-case, so a quality must be given to the very same thing.
  const needsSameThing = family?.isQuality || (family !== undefined && !both.some(isFirm));
  if (withOwnSubject.length === 2 || (needsSameThing && less.length > 0)) return undefined;
  if (withOwnSubject.some((one) => reportsException(one, one === a ? b : a))) return undefined;
  // A choice for one folder is an exception to any other, and two styles may each have their own ground.
  const grounds = both.map(({ scope }, at) => scope.filter((term) => own[at]?.includes(term)));
  if (family && grounds.flat().some((term) => term.endsWith('/'))) return undefined;
  if (family?.kind === 'value' && grounds.every(({ length }) => length > 0)) return undefined;
  // Any two rules hold different names, so those count only where little else differs.
  const differInNameAlone = namesDiffer && less.length === 0 && more.length <= 1 && both.every(namesOneThing);
  if (optionsPicked === 0 && !areDisjoint && opposites.length === 0 && !differInNameAlone) return undefined;

  const signs = {
    ...groundOf(a, b),
    rivalOptions: family !== undefined,
    rivalTools: family?.kind === 'rival',
    rivalQualities: family?.isQuality ?? false,
    optionsPicked,
    opposites: opposites.length > 0,
    oppositeDeeds: opposites.length > 0 && opposites[0] === a.verb && opposites[1] === b.verb,
    disjointNumbers: areDisjoint,
    sameUnit: areDisjoint && a.amount?.unit === b.amount?.unit,
    namesDiffer,
    bothSayMore: upTo(2, less),
    oneSaysMore: upTo(4, more),
    sameLanguage: a.terms.some((term) => isLanguage(term) && b.terms.includes(term)),
    sharedSubject: upTo(2, subject),
    oneSaysNothingElse: less.length === 0,
    sameHead: a.object.length > 0 && a.object.at(-1) === b.object.at(-1),
    firm: either(both, isFirm),
    reports: either(both, isReport),
    verbless: either(both, ({ verbless }) => verbless),
    conditional: either(both, ({ condition }) => condition.length > 0),
    permits: either(both, ({ force }) => force === 'permit'),
    reportsOnOwnSubject: withOwnSubject.some(isReport),
    rulesOutAnother: both.some(({ rule }) => claimsOf(rule).some(isAgainst)),
  };
  return { contest: 'value', signs, subject: family?.subject ?? (areDisjoint ? 'a number' : 'which one to use') };
}
