import { entriesOf, wordSet } from './table.ts';

/** Verbs that only say that a thing should be there: "add a comment" and "use comments" order the same. */
export const LIGHT_VERBS = wordSet(`
  use add write include create put give make have get take carry contain follow apply introduce provide insert place
  sprinkle cover surround guard decorate equip call leave keep open start end begin finish attach append mark declare define specify set choose pick adopt employ
  rely stick go live belong come ship land spell emit produce supply prepend prefix suffix terminate accompany maintain
  do perform obtain pass store save list show say state mention note express represent model manage handle structure
  organize organise reach work sit pair present reuse appear paste capture fire lead
`);

/** Verbs that are seldom nouns, so that one after "and" starts a new order. */
export const PLAIN_VERBS = wordSet(`
  edit delete ask explain amend rewrite refactor rename remove install upgrade downgrade deploy publish run read
  verify validate sanitize escape catch throw raise rethrow swallow ignore suppress disable enable bypass wrap indent
  split combine extract inline generate regenerate translate respond summarize summarise apologize guess assume
  proceed continue wait pause approve reject accept allow send fetch pull download upload expose hardcode mutate
  inherit extend implement describe capitalize sort align separate annotate preserve retain restore revert
  discard overwrite replace move copy paste invent fabricate speculate suggest propose offer recommend tell notify
  inform warn consult look browse inspect examine investigate reproduce simplify optimize optimise memoize serialize
  parse compile transpile minify encrypt decrypt redact rotate authenticate authorize connect seed truncate
  restart kill spawn delegate parallelize await resolve close reopen assign submit squash rebase unstage
  pin vendor bump let address correct clean tidy reformat reorder duplicate reuse nest chain destructure
  interpolate concatenate initialize instantiate inject subclass override deprecate migrate configure load persist
  fallback signal lower increase reduce restrict prune trim register bundle scan audit alter trigger walk print fail crash exit panic retry recover propagate silence hide display render narrate repeat restate cite praise
  stop think consider try confirm check treat convert cast compare iterate abbreviate shorten break fall infer embed
  hash compress collect track measure monitor poll sleep sign leak share post invoke execute require develop
  cut bring aim prioritize highlight paraphrase acknowledge thank greet disclose attribute credit announce justify demonstrate
  illustrate localize internationalize paginate normalize denormalize debounce throttle preload prefetch provision
  destroy recreate rebuild reinstall unpin archive backport unwrap decompose flatten freeze compute calculate derive
  encode decode subscribe instrument enforce invalidate enumerate mix interrupt commence simulate automate
  autofix assert draw turn click select locate detect determine decide identify obey respect honor honour prove teach remind expand collapse
  eliminate minimize maximize isolate encapsulate categorize anonymize obfuscate sanitise normalise
  serialise deserialize initialise customize synchronize finalize standardize capitalise centralize containerize
  enqueue dispatch broadcast unsubscribe redirect rewind unlock revoke grant deny expire evict detach
  bind unbind mount unmount hydrate interpret evaluate estimate predict activate deactivate abort cancel
  resume suspend uninstall upsert populate fill enclose underline italicize pluralize hyphenate shuffle rearrange
  relocate repair resize recompute refresh reload reformulate rephrase reword scrape crawl contact
  fold coordinate explore gather conclude arrange adapt consolidate convey decouple defer dedupe deduplicate
  discuss distinguish emphasize establish exercise factor insist integrate modernize negotiate observe obscure
  postpone prepare promote protect quarantine reconcile regroup relax reserve reveal
  revise satisfy scaffold shrink skim specialize substitute supplement tighten transform unify unskip widen mask discover ssh listen serve steer swap
`);

/** Verbs that are as often nouns. */
export const NOUN_VERBS = wordSet(`
  commit push merge test lint build format typecheck log comment doc document mock stub fix update review release tag
  stage stash reset branch name style search import export return cache query plan answer reply report group label
  quote link reference benchmark profile clone fork debug access batch force-push cherry-pick type schedule request target base change flag record hand
`);

/** "Lint the code" and "run the linter" order the same. */
export const RUNNABLE = wordSet('test lint build format typecheck benchmark');

/** With a plain subject these state a convention ("Python files use tabs"); other verbs describe. */
export const CONVENTION_VERBS = wordSet(`
  use take get go live belong follow carry have start end begin ship land come keep include run sit throw target open expire
  return wrap
`);

/** Third-person forms that mark a description: "the bundler emits ESM". */
export const DESCRIBING = wordSet(`
  returns stores emits contains provides handles holds loses overwrites skips supports exposes generates creates makes
  defines implements reads writes loads sends shows lets allows means causes breaks fails gives adds removes converts
  produces serves manages wraps enables disables prevents explains describes covers depends exists works looks seems
  becomes happens helps knows sees says tells finds accepts expects parses renders validates verifies executes
  publishes deploys triggers prints wipes costs
  installs deletes performs represents offers relies receives extends enforces ensures detects applies treats
`);

/** Some verbs have a second life outside git. With one of these objects, or none, they mean git's. */
export const GIT_VERBS = wordSet('commit push merge pull stage stash tag reset squash rebase amend');
export const GIT_OBJECTS = wordSet(
  'branch commit change work code file fix tag main remote pr progress result step history repo task',
);

/** To order the first is to forbid the second. */
export const OPPOSITE_VERBS: ReadonlyMap<string, string> = new Map([
  ['keep', 'delete'],
  ['preserve', 'delete'],
  ['disable', 'enable'],
  ['hide', 'show'],
  ['reject', 'accept'],
  ['combine', 'split'],
  ['ignore', 'fix'],
  ['propagate', 'catch'],
]);

/** Light verbs that take a thing's existence for granted: "follow the docs" does not ask for any to be written. */
export const PRESUPPOSING = wordSet(`
  follow keep maintain manage handle structure organize organise work cover surround guard decorate equip accompany
  terminate
`);

/** To keep something in a global variable is to use one. */
export const PLACING = wordSet('keep put store wrap hide work delegate live belong');

/** These need an object. Where it is left out, the text around supplies it: "Generated. Do not edit." */
export const TRANSITIVE = wordSet('use edit delete install update read write move copy change fix check set skip');

/** The light verbs that are never nouns, and so say nothing wherever they stand. */
export const IDLE_VERBS = wordSet(`
  use add write include create put give make have get take carry contain follow apply introduce leave keep declare
  define specify choose pick go live belong come ship land spell do say handle manage open start begin pass end mark
`);

/** Forms that the stemmer does not trace to their verb. */
export const IRREGULAR = entriesOf(`
  goes go, adding add, added add, panicking panic, written write, rewritten rewrite, overwritten overwrite, kept keep,
  made make, built build, rebuilt rebuild, thrown throw, given give, caught catch, left leave, sent send, shown show,
  hidden hide, taken take, chosen choose, frozen freeze, spelt spell, told tell, drawn draw
`).map((entry) => entry.split(' ') as [form: string, verb: string]);
