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
  stash, shelve
  revert, undo, rollback
  checkout, switch
  merge, land, automerge
  upstream, origin, remote
  trailer, footer
  attribution, credit, disclose, disclosure
  reviewer, approver, codeowners
  lfs, binary, blob
  nit, nitpick, quibble
  atomic, focused, granular
  assertion, assert, expect
  intercept, msw, nock, wiremock
  cassette, vcr, replay
  flaky, flake, nondeterministic, unreliable
  reproduce, repro, reproduction, replicate
  benchmark, bench, microbenchmark
  profile, profiler, pprof, flamegraph
  deterministic, reproducible, repeatable
  isolate, isolation, hermetic, independent
  e2e, playwright, cypress
  threshold, cutoff, baseline
  verify, confirm, validate
  sanitizer, asan, ubsan, valgrind
  lint, ruff, flake8, pylint
  suppress, suppression, silence, mute
  cast, type assertion, downcast
  coerce, coercion, convert, conversion
  infer, inference, deduce, deduction
  type hint, typing, annotation
  null, nil, nullable, nullptr
  constant, const, constexpr
  interface, protocol, trait
  dict, dictionary, hashmap
  array, list, slice, vec
  boolean, bool
  integer, int
  newtype, branded, opaque
  destructure, unpack
  loop, iterate, iteration
  yield, iterator
  destructor, raii, finalizer
  decorator, annotation
  allocate, allocation, malloc, heap
  interpolate, interpolation, f-string, template literal
  nest, depth, deep
  complexity, cyclomatic, complex, complicated
  simple, simplicity, simplify, straightforward, kiss
  duplicate, duplication, repeat, repetition, dry
  deduplicate, dedupe, dedup
  abstraction, indirection, wrapper
  speculative, premature, hypothetical, yagni, overengineer
  refactor, restructure, reorganize, rework
  tidy, cleanup, clean, polish
  utility, util, helper
  boilerplate, scaffold, skeleton
  placeholder, dummy, lorem, filler
  workaround, hack, kludge, stopgap
  unused, unreachable, orphan, unreferenced
  obsolete, outdated, stale
  split, decompose, divide
  combine, consolidate, unify
  circular, cyclic, cycle
  sort, order, alphabetical, isort
  hyphen, dash
  suffix, postfix, extension
  descriptive, meaningful, expressive
  abbreviate, shorten, shorthand, initialism
  magic number, hardcode, literal
  align, alignment, justify
  whitespace, space, blank line
  divider, separator, delimiter
  ascii, unicode
  encoding, charset, bom
  throw, rethrow, reraise, propagate, bubble
  swallow, suppress, silent, ignore
  crash, abort, panic, fatal
  retry, backoff, tenacity, reattempt
  fallback, degrade, degradation, failover
  defensive, guard, precondition
  validate, zod, pydantic, validator
  sanitize, sanitise, escape, dompurify
  idempotent, idempotency, rerunnable
  throttle, debounce, ratelimit
  logger, winston, pino, slog, structlog, loguru
  trace, span, opentelemetry, otel
  metric, counter, gauge, histogram, prometheus
  monitor, observability, instrument
  alert, alarm, pagerduty
  notify, notification, ping
  telemetry, tracking, posthog, mixpanel
  incident, outage, postmortem
  async, await, promise, coroutine, asyncio
  thread, multithreading, goroutine
  background, daemon, detach, nohup
  kill, terminate, pkill, killall, sigkill
  restart, reboot, relaunch, reload
  cron, crontab, schedule, periodic
  queue, enqueue, broker
  emit, dispatch, publish, broadcast
  subscribe, subscription, listen, listener
  batch, bulk, chunk
  invalidate, evict, bust, revalidate
  optimize, performance, perf, speed
  minify, uglify, terser
  compress, gzip, brotli, zip
  transpile, babel, swc
  link, hyperlink, url, href, anchor
  modal, dialog, popup
  toast, snackbar, notification
  spinner, loader, skeleton
  tooltip, popover, hovercard
  dropdown, combobox, picker
  animate, animation, transition, motion, keyframe
  color, colour, palette, hex
  font, typeface, typography
  spacing, margin, padding, gap
  stylesheet, css, scss
  focus, keyboard, tabindex
  image, img, picture, photo
  icon, glyph, svg
  chart, plot, graph, visualization
  diagram, flowchart, mermaid, plantuml
  endpoint, route, handler, controller
  middleware, interceptor
  request, fetch, http
  payload, body
  envelope, wrapper
  paginate, pagination, paging
  webhook, callback
  network, web
  download, curl, wget
  scrape, crawl, spider
  orm, prisma, sqlalchemy, activerecord, hibernate, gorm
  parameterize, prepared, bind, placeholder
  backfill, populate, seed
  restore, recover, recovery
  timezone, tz, utc, zone
  money, monetary, currency, price
  dataframe, pandas, polars
  vectorize, vectorise, simd
  gpu, cuda
  checkpoint, weight, safetensors
  pii, sensitive, personal, confidential
  redact, mask, scrub, obfuscate, censor
  anonymize, anonymise, pseudonymize, deidentify
  encrypt, cipher, crypto, cryptography
  hash, digest, checksum, sha
  tls, ssl, https, certificate, cert
  auth, login, signin, oauth, sso
  authorize, authorization, authz, rbac, acl
  sudo, root, superuser, privilege, elevate
  chmod, chown, executable
  vulnerability, cve, advisory, exploit
  audit, scan, snyk, trivy
  allowlist, whitelist, safelist
  denylist, blacklist, blocklist
  csrf, xsrf, antiforgery
  vault, keychain, keyring, keystore
  rotate, renew, reissue
  config, setting, preference
  feature flag, toggle, gate, launchdarkly
  upgrade, dependabot, renovate
  uninstall, delete, prune
  version, semver
  prerelease, alpha, beta, rc
  generated, regenerate, generate
  kubernetes, kubectl, cluster, pod, helm
  infrastructure, terraform, iac, provision
  destroy, teardown, decommission
  production, live
  sandbox, jail, isolate
  portable, portability, posix
  terminal, console, cli, shell
  search, grep, rg, lookup
  pipe, pipeline
  destructive, irreversible, dangerous, risky
  estimate, eta, timeline, forecast
  plan, outline, roadmap
  progress, status, update
  proceed, continue, resume
  stop, halt, pause
  stuck, blocked, blocker
  autonomous, independently, unattended, unsupervised
  proactive, unprompted, unsolicited, unasked
  disagree, push back, challenge, dissent
  criticize, criticism, critique, feedback
  praise, sycophancy, sycophantic, congratulate
  blunt, frank, candid, direct
  polite, courteous, friendly, warm
  joke, humor, humour, pun, witty
  hedge, caveat, disclaimer, qualifier
  greet, greeting, pleasantry, hello
  filler, fluff, padding, waffle
  hype, superlative, buzzword, hyperbole
  jargon, terminology, lingo
  slang, idiom, colloquial
  swear, profanity, curse
  analogy, metaphor, simile
  restate, repeat, paraphrase, reiterate
  rationale, reason, justify, justification, why
  cite, citation, reference, footnote
  invent, fabricate, hallucinate
  evidence, proof, prove, demonstrate
  confidence, certainty, confident
  example, sample, snippet
  tutorial, walkthrough, guide
  heading, headline, title, subheading
  bold, emphasis, emphasize, italic
  callout, admonition
  backtick, fence, monospace
  frontmatter, metadata
  truncate, elide, omit, ellipsis
  investigate, diagnose, troubleshoot, debug
  research, explore, investigate
  memory, remember, memorize
  decide, decision, choose, choice
  mention, disclose, inform, surface
  screenshot, recording, screencast, gif
`;
