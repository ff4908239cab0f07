/**
 * Words that are often, and not always, about the same thing. They are too loose to be synonyms, and only add to the
 * evidence for a likely clash.
 */
export const RELATIVES = `
  secret, password, token, jwt
  dependency, package, library, crate, gem, third party
  error, exception, fail
  catch, try catch, rescue
  mock, fake
  edit, update, rewrite, regenerate, upgrade, mutate, overwrite
  docker, container
  log, logger
  comment, docstring, review comment
  header, license
  explain, narrate, preamble, describe
  ask, approval, confirm, approve, question
  wait, pause
  publish, release
  deploy, ship
  database, schema, postgres, mysql, sql
  migration, migrate
  emoji, gitmoji
  commit, commit message, commit subject, commit body
  pr, pr title, pr description
  type hint, annotate, return type
  translate, localize
  suggest, propose, offer, recommend
  reversible, rollback
  compatibility, shim, fallback
  wildcard, \`*\`
  show, expose, reveal, leak
  hook, git hook
  break, breaking change
  flag, feature flag
  cache, memoize
  parse, extract
  lint, eslint
  row, record
  function, method, helper
  timeout, deadline
  expire, lifetime, ttl, expiry
  wrap, newline, line length
  web, browse
  subagent, delegate
  summary, report
  binary, png, image
  connect, query, access
  build, compile
  string, text, literal
  suppression, ts ignore, noqa
  delete, hard delete, clear, clean
  ai, co authored by, attribution
  sign, signature, gpg
  vendor, \`vendor/\`
`;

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
`;
