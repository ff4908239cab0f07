/** Words that pull in opposite directions. Commas separate the ways to say one side. */
export const OPPOSITES = `
  keep, preserve, leave, intact | delete, clear, discard, clean
  enable | disable
  accept, allow | reject, deny
  show, expose, reveal | hide, redact, mask
  split, separate | combine, batch, bundle
  top, prepend, start | bottom, append, end
  fix | ignore
  catch, swallow | propagate, rethrow, bubble
  ask, wait, pause | guess, proceed, continue
  inline | extract
  hardcode | translate, localize
  mutate | copy, immutable
  pin | latest
  real | mock, fake
  manual | automatic, automate, generated
  increase | reduce, lower
  local | ci
  global | local
  explicit | implicit, infer
  include | exclude, omit
  mandatory, compulsory | optional, voluntary
  permit, allow | forbid, prohibit, ban
  allowlist, whitelist | denylist, blacklist, blocklist
  grant | revoke
  install | uninstall
  upgrade | downgrade
  activate | deactivate
  lock | unlock
  freeze | unfreeze, thaw
  open, reopen | close
  start, restart | stop, kill, terminate
  continue, proceed, resume | stop, halt, abort
  attach | detach
  connect | disconnect
  mount | unmount
  subscribe | unsubscribe
  register | unregister, deregister
  resolve | unresolved
  tracked, commit | untracked, gitignore
  staged | unstaged
  signed | unsigned
  draft, wip | ready
  amend, rewrite | append
  overwrite, replace | append
  squash, collapse | preserve
  revert, undo | keep
  delete, destroy | archive
  deprecate | delete
  reuse, share | duplicate, copy
  reuse | recreate, reimplement, reinvent
  deduplicate, dedupe | duplicate, repeat
  centralize, centralise | scatter, distribute, decentralize
  consolidate, unify, merge | split, divide, decompose
  group | interleave, scatter
  together | separately, individually, apart
  bulk, batch | individual
  monolith, monolithic | microservice, modular
  couple | decouple
  shared | isolated, dedicated
  flat, flatten | nest, hierarchical
  shallow | deep
  small, tiny | large, big, huge
  brief | long
  shorten, abbreviate | expand, lengthen
  truncate, elide, abridge | whole, verbatim
  paraphrase, summary | verbatim
  minimal, minimum | maximal, maximum
  minimize, minimise | maximize, maximise
  narrow, specific, targeted | broad, blanket
  partial, incremental, gradual | whole, wholesale
  tighten | loosen, relax, weaken
  strict, rigid | lenient, permissive, tolerant
  simple, straightforward | complex, clever, complicated
  concrete | abstract
  generic, general | specialized, specific
  descriptive, meaningful | cryptic, abbreviate
  exact, precise | approximate, rough, fuzzy
  pin, exact | unpinned, floating, caret
  stable, lts | nightly, experimental, prerelease, beta
  modern | existing
  oldest, earliest | newest, latest
  fresh, refetch | cache, stale
  temporary, ephemeral, transient | permanent, persistent, durable
  expire | indefinite, forever
  bounded, limited, finite | unbounded, unlimited, infinite
  early, upfront | late
  immediate, promptly | defer, postpone, delay, later
  eager, preload | lazy
  frequent, often | rare, seldom, sparingly
  liberally, generously, freely | sparingly, judiciously
  fast, quick | slow
  push, webhook | poll
  stream | buffer
  synchronous | nonblocking, await
  online | offline
  remote, cloud, hosted | local
  internal | external
  inside, within | outside
  above | below
  leading | trailing
  prefix | suffix, postfix
  left | right
  horizontal | vertical
  indent | dedent, unindented
  wrap, multiline | unwrapped, oneline
  quoted | unquoted
  compact, minify, dense | pretty, prettify, spacious
  sorted, ordered, alphabetical | unsorted, unordered, shuffle
  numbered | bullet
  raw | escape, sanitize
  plain, plaintext | markdown, rich
  encrypt, hash | plaintext, cleartext, unencrypted
  compress | uncompressed, decompress
  encode | decode
  serialize | deserialize
  normalize | denormalize
  typed, annotate | untyped, unannotated
  named | anonymous, unnamed
  qualified | unqualified
  checked | unchecked
  nullable | nonnull, nonnullable
  mutate, reassign | readonly, frozen, const
  pure | impure, effectful
  borrow | clone
  heap | stack
  recursion | iterative, loop
  declarative | imperative, procedural
  static | dynamic
  hardcode | configurable, inject, env var
  custom, handroll, homegrown | third party, stdlib
  native, vanilla | polyfill, framework
  direct | indirect, proxy
  deterministic, reproducible | random, nondeterministic
  sealed | extensible, overridable
  public, expose | private, encapsulate
  visible | hidden, invisible
  expand | collapse
  throw, panic, crash | recover, fallback, degrade
  throw, fail | warn
  silent, quiet | loud, noisy, verbose
  suppress, silence, mute | report, surface, warn
  swallow, ignore | log, report
  retry | abort, abandon
  enforce | bypass, waive, circumvent
  run | skip
  validate, verify | trust, guess
  trusted | untrusted
  safe | unsafe
  secure | insecure
  https | http
  root, privileged | unprivileged, rootless, nonroot
  authenticated | anonymous, unauthenticated
  pass, succeed, green | fail, red
  true | false
  interactive | noninteractive, unattended
  headless | headed, headful
  autonomous, independently, decide | ask, escalate, approval
  proactive, unprompted | reactive
  agree, comply, obey | disagree, challenge, push back
  praise | criticize, critique
  blunt, frank, harsh | gentle, diplomatic, tactful
  confident, assertive, decisive | hedge, tentative
  serious, sober | joke, humor, playful
  neutral, impartial | opinionated
  enthusiastic, upbeat | reserved, restrained
  jargon, technical | plain, nontechnical
  conservative, cautious | aggressive
  mention, disclose, announce | omit, conceal, withhold
  remember | forget
  responsive, fluid | fixed
  rounded | square, sharp
  color, colour | monochrome, grayscale
  opaque, solid | transparent, translucent
  vector | raster, bitmap
  inclusive | exclusive
  synthetic, dummy | real
`;
