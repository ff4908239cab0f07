import { wordSet } from './table.ts';

/**
 * One meaning a row; the first entry is the term for all of them. Entries match in any inflection. One that starts
 * with `=` matches only as spelt, and one that starts with a backtick only as a whole code span.
 */
export const SYNONYMS = `
  edit, modify, alter, touch, patch, tweak, adjust, modification, tamper
  delete, remove, erase, rm, strip, drop, get rid of, purge, wipe, removal
  run, execute, launch, invoke, rerun, re run, spin up, spawn, kick off, trigger
  preserve, retain
  git, version control, source control
  test-plan, test plan
  css-class, css class, style class
  review-comment, review comment, pr comment, comment on the pr, comment on the pull request, issue comment
  ui, user interface
  git-hook, git hook
  conventional-commit, conventional commit
  store, save, persist
  show, display
  functional, =functional
  commit, check in, check into
  push-back, push back
  force-push, force push, push --force, push -f, push --force-with-lease, force pushes
  no-verify, --no-verify
  pr, pull request, merge request, =prs, =mr, =mrs
  pr-description, pr description, pull request description, pr body, pull request body, =pr descriptions
  pr-title, pr title, pull request title
  commit-message, commit message, commit msg
  commit-subject, commit subject, subject line, commit title, commit summary, commit subject line, commit header
  commit-body, commit body, message body, commit message body
  merge-commit, merge commit, --no-ff
  main, master, trunk, default branch, main branch, master branch
  approval, permission, confirmation, go ahead, sign off, signoff, consent, =approvals, my ok, an ok, green light, say so, being asked, being told, to be told, to be asked, =asked, =told, =requested, =instructed, =approved, i ask, i say, i tell you, user asks, user requests
  ask, check with, check in with, confirm with, consult, clarify with, clarify, clarification
  question, clarifying question, follow up question
  unclear, ambiguous, vague, unsure, uncertain, in doubt, ambiguity, underspecified, not sure
  guess, assume, assumption, best guess, speculate
  respond, reply, answer, response, talk, speak, chat, communicate, conversation
  summary, recap, summarize, summarise, summarize, wrap up
  apologize, apologise, apology, sorry
  explain, explanation
  brief, terse, concise, succinct, short, briefly, concisely, tersely
  verbose, =detailed, thorough, at length, in depth, =in detail, lengthy, exhaustive, =comprehensive, elaborate
  emoji, =emojis, emoticon
  bullet, bullet point, bulleted list, bullet list
  ai, claude, llm, copilot, ai tool, ai assistance
  dependency, =dep, =deps, third party library, third party package, external library
  package-manager, package manager, package management
  lockfile, lock file, package-lock.json, yarn.lock, pnpm-lock.yaml, uv.lock, cargo.lock, poetry.lock
  upgrade, bump
  doc, documentation, =docs
  docstring, doc comment, jsdoc, tsdoc, javadoc, doc string, documentation comment, rustdoc, godoc, docblock
  readme, readme.md
  changelog, changelog.md, change log, changelog entry, changes.md
  todo, =todos, fixme, todo comment
  comment, code comment
  commented-out, =commented out, =comment out, =commenting out
  header, banner
  license, licence, copyright, spdx, license header, licence header, copyright header, license boilerplate, licence boilerplate, copyright notice, license notice
  test, spec file, test case, test suite, suite
  whole, entire, =full, =complete
  e2e, end to end
  mock, test double, stub, monkeypatch, jest.mock, vi.mock, unittest.mock, monkey patch
  snapshot, tomatchsnapshot
  flaky, intermittent
  coverage, test coverage, code coverage
  lint, linter
  format, formatter, reformat, autoformat, auto format
  typecheck, type check, type checker, typechecker, tsc
  type-hint, type hint, type annotation
  type-alias, type alias, \`type
  type-assertion, type assertion, type cast, \`as, as cast
  return-type, return type, return type annotation
  any-type, \`any, any type
  non-null-assertion, non-null assertion, \`!, force unwrap
  suppression, =suppression, =suppressions, eslint-disable, eslint-disable-next-line, eslint-disable-line, eslint disable
  ts-ignore, @ts-ignore
  wildcard, star, glob
  barrel, barrel file, re export, reexport, barrel export
  semicolon, semi colon, \`;
  brace, curly brace, curly bracket, curly
  parenthesis, =parens, =parentheses
  period, full stop
  indent, indentation
  character, =char, =chars, column, =col, =cols
  line-length, line length, line width, print width, line limit, column limit, printwidth, max_width, max-len, max-line-length, max_line_length, line_length, columnlimit, textwidth
  percent, %, per cent
  parameter, argument, =param, =params, =arg, =args
  function, =func, =fn
  variable, =var, =vars
  var-keyword, \`var
  let-keyword, \`let
  env-var, environment variable, env var, env variable
  .env, dotenv, env file
  secret, credential, api key
  hardcode, hard code, hardcoded
  config, configuration
  directory, folder, =dir, =dirs
  repo, repository, codebase, code base, monorepo
  filename, file name
  database, =db
  migration, =migrations
  production, prod
  development, =development, =dev
  dev-server, dev server, development server
  local, locally
  error, failure
  exception, =exceptions
  throw, raise
  swallow, silently ignore
  fallback, fall back
  generated, =generated, auto generated, autogenerated, codegen
  generate, =generate, =generates, =generating, =generation, =generator
  general, =general, =generally
  generic, =generic, =generics
  manual, by hand, manually, hand written, handwritten
  beside, next to, alongside, colocate, co locate, collocate, same directory, same folder, side by side, adjacent
  top-level, top level
  parallel, concurrently, concurrent, in parallel, simultaneously, parallelize
  sequential, serially, serial, one at a time, one by one, in sequence, sequentially
  async, asynchronous, async/await
  synchronous, =blocking, sync api, sync code, sync function
  then-chain, promise chain, \`then, then chain
  mutate, mutation, mutable, modify in place, update in place, change in place
  compatibility, backward compatibility, backwards compatibility, backward compatible, backwards compatible, back compat
  breaking-change, breaking change
  feature-flag, feature flag, feature toggle
  early-return, early return, return early, guard clause
  ternary, ternary operator, conditional expression, ternary expression
  abbreviate, abbreviation, acronym
  stdlib, standard library, std, built in, builtin
  third-party, third party, 3rd party
  subagent, sub agent
  web, internet, online
  ticket, issue, jira, github issue, gitlab issue
  implement, implementation, production code
  bug, defect
  bugfix, bug fix, fix a bug
  user-facing, user facing, user visible, customer facing
  public, =exported
  private, unexported, non public
  existing, =existing, old, legacy, pre existing
  unused, dead
  unrelated, drive by, opportunistic, out of scope
  frontend, front end, client side, web client, web app
  backend, back end, server side
  ci, continuous integration
  auth, authentication
  lowercase, lower case, lowercased
  uppercase, upper case, all caps, capitals
  capitalize, capitalise, capital letter
  camelcase, camel case, lowercamelcase, lower camel case
  pascalcase, pascal case, uppercamelcase, upper camel case
  snake_case, snake case
  kebab-case, kebab case, dash case, =hyphenated
  screaming_snake_case, upper_snake_case, upper_case, screaming snake case, upper snake case, constant_case, all_caps
  imperative, imperative mood
  past-tense, past tense
  first-person, first person
  second-person, second person
  third-person, third person
  first-word, first word, first letter, first line
  british, =uk, en gb
  english, =inglés, =ingles, =englisch, =anglais, =inglês, =inglese
  german, =deutsch, =allemand, =alemán
  spanish, =español, =castellano
  french, =français
  portuguese, =português
  italian, =italiano
  american, =us english, =us spelling, en us
  javascript, =js, ecmascript
  typescript, =ts
  python, =py
  shell, bash, =sh, zsh
  markdown, =md, .md
  yaml, yml
  postgres, postgresql, psql
  mongodb, mongo
  kubernetes, =k8s
  rg, ripgrep
  esm, es module, ecmascript module
  commonjs, =cjs
  f-string, f string, fstring
  template-literal, template literal, template string
  tailwind, tailwindcss, tailwind css, utility class
  second-unit, =seconds, =sec, =secs
  millisecond, =ms
  minute, =mins
  print, println, fmt.println, system.out.println
  log, logging
  logger, =logger, =loggers
  timestamp, datetime, date time
  id, identifier, =ids
  uuid, =uuids, =guid, uuidv4, uuidv7
  docker, dockerfile
  trailing, dangling, final
  newline, line break
  blank-line, blank line, empty line
  alphabetical, alphabetically, alphabetize, alphabetise
  singleton, =singletons
  inherit, inheritance
  recursion, recursive
  regex, regular expression, regexp, =regexes
  reviewer, =reviewer, =reviewers
  option, alternative
  retry, attempt
  timeout, time limit
  sign-off-trailer, signed off by, signed-off-by
  co-authored-by, co authored by, co author, coauthor, co-author
  alias, =aliases
  shim, compatibility layer, compatibility shim
  praise, flattery, flatter, compliment
  preamble, introduction, intro
  global, global variable, =globals
  sleep, time.sleep, thread.sleep, waitfortimeout, fixed wait, fixed delay
  magic-number, magic number, magic value
  foreign-key, foreign key, foreign key constraint
  stored-procedure, stored procedure, stored proc
  table-driven, table driven
  parameterize, parametrize, parameterise, parametrise
  em-dash, em dash
  oxford-comma, oxford comma, serial comma
  exclamation, exclamation mark, exclamation point
  screenshot, screen shot, screen capture
  worktree, work tree
  submodule, sub module
  telemetry, analytics, analytics event, analytics call, tracking event, tracking call, tracking code
  localize, localise, internationalize, i18n, l10n
  accessibility, =a11y, =accessibility, =accessible
  cache, caching
  migrate, =migrate, =migrating
  typo, spelling mistake
  user-input, user input
  optional-chaining, optional chaining
  title-case, title case
  sentence-case, sentence case
  line-ending, line ending, line terminator, eol
  autofix, auto fix
  try-catch, try catch
  uv, uv pip
  infrastructure, =infra
  table-of-contents, table of contents, =toc
  date-fns, date fns
  wrap, reflow, rewrap, word wrap
  plural, =plural, =plurals
  soft-delete, soft delete, soft deletion, logical delete, tombstone
  hard-delete, hard delete, hard deletion, physically delete, permanently delete, physical delete
  deploy, deployment, rollout
  panic, panic!
  compiler, =compiler, =compilers
  custom, =custom, bespoke
  access, =access, =accesses, =accessing, =accessed
  arithmetic, =math, =maths, calculation
  temporary, scratch, =temp, throwaway
  warning, =warnings
  backup, back up
  venv, virtualenv
  adr, architecture decision, architecture decision record
  verify, verification
  optimize, optimise, optimisation, optimization
  customer, =customer, =customers
  product, =product, =products
  kustomize, =kustomize
  sse, server sent event
  rollback, roll back, down migration
  font, text size, size text, font size
  normalize, normalise
  symlink, symbolic link, soft link
  stack-trace, stack trace, traceback, backtrace, stacktrace
  source-map, source map, sourcemap
  todo-list, todo list, to do list
  data, dataset, data set
`;

/** Nouns too vague to tell two rules apart. They count only where a phrase has nothing else. */
export const VAGUE = wordSet(`
  code file change work task thing stuff something anything one project repo source style statement call usage use
  aim keyword syntax operator pattern approach form kind case time part piece item entry instance place rest set lot
  new standard regular normal usual explicit single clear bit up out off back down
  convention rule policy practice mode way spot user done finish finished ready stop complete
  section along tree name require above following ones such more many much
`);

/** Vague nouns that are still a thing of their own at the end of a phrase. */
export const OWN_THINGS = wordSet('user name time project repo task rule policy tree source keyword');

/** Nouns with several senses in software. A word before one may change its sense: a class, a Tailwind class. */
export const MANY_SENSES = wordSet(`
  class hook header kei tabl branch tag state index build list export log stage ticket modul type templat view model
  session token stream thread lock path link label flag option interfac string format imag ui record object event
  tab space block section titl quote reference context target field filter map function method return messag
  snapshot wildcard fixtur macro promis cache alias signatur factori pointer handler wrapper contain channel
  queue worker hash pipelin packag scope policy role theme layout window frame note reflect
`);

/** After a name in code these only say what sort of thing it is: "`unsafe` blocks". */
export const SORTS = wordSet(`
  block directiv annot annotate comment decorate method function flag command type prop hook tag attribut element macro loop express
  line trailer footer prefix directory field
`);
