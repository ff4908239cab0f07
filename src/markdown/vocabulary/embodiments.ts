/** Relatives in code: a practice, with the commands, flags, identifiers and files by which a rule may name it. */
export const EMBODIMENTS = `
  wildcard, \`*\`
  vendor, \`vendor/\`
  amend, \`--amend\`, reword, fixup
  squash, \`--squash\`, \`--autosquash\`, fixup
  rebase, \`--rebase\`, linear
  force push, \`--force\`, \`--force-with-lease\`
  bypass, circumvent, sidestep, \`--no-verify\`
  git hook, husky, lefthook, \`pre-commit\`, \`pre-push\`
  discard, reset, \`--hard\`
  draft, wip, \`--draft\`
  untracked, gitignore, \`.gitignore\`
  conventional commit, commitlint, \`feat:\`, \`fix:\`, \`chore:\`
  dco, signed off by, \`--signoff\`
  sign, \`--gpg-sign\`, \`commit.gpgsign\`, cosign
  author, authorship, \`user.name\`, \`user.email\`
  ticket, \`Closes\`, \`Fixes\`, \`Refs\`
  changelog, changeset, \`.changeset/\`, towncrier
  submodule, \`.gitmodules\`
  shallow, \`--depth\`
  mock, spy, \`spyOn\`, \`MagicMock\`, mockito, sinon
  snapshot, golden, \`toMatchInlineSnapshot\`, \`--update-snapshots\`
  fixture, \`conftest.py\`, \`testdata/\`
  factory, faker, \`FactoryBot\`, \`factory_boy\`
  skip, xfail, \`.skip\`, \`xit\`, \`t.Skip\`, quarantine
  coverage, \`--coverage\`, \`--cov\`, codecov, lcov
  parameterize, table driven, \`it.each\`, \`test.each\`, subtest
  fuzz, fuzzer, quickcheck, proptest, \`fast-check\`
  setup, \`beforeEach\`, \`beforeAll\`
  teardown, cleanup, \`afterEach\`, \`afterAll\`, \`t.Cleanup\`
  selector, locator, \`querySelector\`
  testid, \`data-testid\`, \`getByTestId\`, \`data-cy\`
  sleep, delay, \`setTimeout\`, \`cy.wait\`
  clock, \`Date.now\`, \`time.Now\`, \`datetime.now\`
  freezegun, timecop, \`useFakeTimers\`, \`freeze_time\`
  parallel, xdist, \`t.Parallel\`, \`Promise.all\`, \`asyncio.gather\`
  sequential, \`--runInBand\`, \`--test-threads=1\`
  watch, watcher, \`--watch\`, nodemon
  headless, \`--headless\`
  seed, \`random_state\`, \`manual_seed\`
  random, rng, \`Math.random\`, \`rand\`
  story, storybook, \`.stories.tsx\`
  race, \`-race\`, tsan
  lint, clippy, rubocop, \`golangci-lint\`, shellcheck
  format, prettier, gofmt, rustfmt, \`clang-format\`, fmt
  typecheck, mypy, pyright, \`--noEmit\`
  autofix, \`--fix\`, \`--write\`
  suppression, nolint, \`@SuppressWarnings\`, \`biome-ignore\`, \`rubocop:disable\`
  \`@ts-ignore\`, \`@ts-expect-error\`, \`@ts-nocheck\`
  warning, warn, \`-Werror\`, \`--max-warnings\`
  strict, \`strictNullChecks\`, \`noImplicitAny\`, \`--strict\`
  optional chaining, \`?.\`
  nullish, coalesce, \`??\`
  enum, enumeration, \`StrEnum\`
  immutable, readonly, frozen, freeze, \`Object.freeze\`
  reassign, rebind, \`let\`
  mutate, \`mut\`, \`inplace\`
  generic, \`TypeVar\`, polymorphic
  inherit, subclass, \`extends\`, superclass
  abstract, abc, \`abstractmethod\`
  struct, dataclass, \`NamedTuple\`
  float, double, \`f64\`
  spread, splat, \`...\`
  variadic, varargs, \`*args\`, \`**kwargs\`
  lambda, closure, arrow, \`=>\`
  switch, \`match\`
  getter, setter, accessor, \`@property\`
  constructor, initializer, \`__init__\`, ctor
  reflection, introspection, \`reflect\`, \`getattr\`
  metaprogramming, metaclass, \`method_missing\`, \`define_method\`
  macro, \`macro_rules!\`, \`#define\`, preprocessor
  lombok, \`@Data\`, \`@Getter\`, \`@Builder\`
  eval, \`exec\`
  unwrap, \`.unwrap()\`, \`.expect()\`, panic
  non-null assertion, \`!!\`
  clone, copy, \`deepcopy\`, \`structuredClone\`
  pointer, ptr, \`unique_ptr\`, \`shared_ptr\`
  dispose, close, \`defer\`, \`using\`
  concatenate, concat, \`StringBuilder\`
  todo, \`XXX\`, \`TBD\`, \`HACK\`
  deprecate, \`@deprecated\`, sunset, retire
  move, relocate, \`mv\`
  rename, \`mv\`
  barrel, \`index.ts\`, \`index.js\`, \`__init__.py\`
  export, \`__all__\`, \`module.exports\`
  visibility, modifier, \`pub\`
  alias, \`@/\`, \`baseUrl\`
  underscore, \`_\`
  line ending, crlf, lf, \`autocrlf\`
  catch, \`except\`, recover
  exit, \`process.exit\`, \`sys.exit\`, \`os.Exit\`, \`log.Fatal\`
  wrap, \`%w\`, \`fmt.Errorf\`, \`errors.Wrap\`
  cancel, cancellation, abort, \`AbortController\`, \`CancellationToken\`
  context, ctx, \`context.Context\`
  print, \`console.log\`, printf, \`puts\`, \`dbg!\`
  debugger, breakpoint, pdb, \`binding.pry\`, byebug
  healthcheck, liveness, readiness, probe, \`/healthz\`
  verbose, \`--verbose\`, verbosity, chatty, noisy
  quiet, silent, \`--quiet\`, \`--silent\`
  lock, mutex, semaphore, \`synchronized\`
  subprocess, \`child_process\`, \`os.system\`, \`Popen\`, \`execSync\`
  poll, \`setInterval\`, \`refetchInterval\`
  memoize, memo, \`useMemo\`, \`useCallback\`, \`React.memo\`
  memoize, \`lru_cache\`, \`functools.cache\`, \`cached_property\`
  lazy, defer, \`React.lazy\`
  eager, preload, prefetch, \`select_related\`, \`prefetch_related\`
  polyfill, shim, \`core-js\`
  effect, \`useEffect\`, \`useLayoutEffect\`
  ref, \`useRef\`, \`forwardRef\`
  state, \`useState\`, \`useReducer\`
  context, \`useContext\`, \`createContext\`
  prop, \`PropTypes\`, \`defaultProps\`
  \`innerHTML\`, \`dangerouslySetInnerHTML\`, \`v-html\`, \`html_safe\`, \`mark_safe\`
  dom, \`querySelector\`, \`getElementById\`, jquery
  navigate, navigation, redirect, \`useNavigate\`, \`router.push\`
  responsive, breakpoint, viewport, \`@media\`
  specificity, \`!important\`
  rounded, radius, \`border-radius\`
  shadow, elevation, \`box-shadow\`
  accessibility, aria, wcag, \`aria-label\`
  localize, locale, gettext, i18next, \`t()\`
  virtualize, windowing, \`react-window\`
  serialize, serialise, marshal, \`JSON.stringify\`, \`json.dumps\`
  deserialize, unmarshal, parse, decode, \`JSON.parse\`
  openapi, swagger, \`openapi.yaml\`
  protobuf, proto, protoc, \`.proto\`
  websocket, ws, \`socket.io\`
  cors, \`Access-Control-Allow-Origin\`
  inject, injection, di, \`@Inject\`, \`@Autowired\`
  singleton, global, \`getInstance\`
  transaction, txn, \`@Transactional\`, \`transaction.atomic\`
  foreign key, fk, \`REFERENCES\`, referential
  cascade, \`onDelete\`
  soft delete, \`deleted_at\`, \`is_deleted\`, archive
  truncate, \`DROP\`
  migration, alembic, flyway, \`makemigrations\`, ddl
  reversible, downgrade, \`down()\`
  backup, dump, \`pg_dump\`, \`.bak\`
  timestamp, \`created_at\`, \`updated_at\`, timestamptz
  tenant, tenancy, multitenant, \`tenant_id\`
  notebook, jupyter, \`.ipynb\`
  impute, imputation, \`fillna\`
  pickle, \`.pkl\`, joblib
  insecure, \`--insecure\`, \`InsecureSkipVerify\`, \`verify=False\`, \`rejectUnauthorized\`
  env var, \`process.env\`, \`os.environ\`, getenv, \`import.meta.env\`, \`.env\`
  pin, exact, \`--save-exact\`, lock
  lockfile, \`--frozen-lockfile\`, \`--locked\`, \`go.sum\`, \`Gemfile.lock\`
  dependency, \`package.json\`, \`requirements.txt\`, \`go.mod\`, \`Cargo.toml\`
  global, \`-g\`, \`--global\`, systemwide
  venv, \`.venv\`, activate
  artifact, artefact, \`dist/\`, \`build/\`
  ci, pipeline, workflow, \`.github/workflows/\`
  compose, \`docker-compose\`, \`compose.yaml\`
  preview, simulate, \`--dry-run\`
  makefile, \`make\`
  shebang, \`#!/bin/bash\`, hashbang
  errexit, pipefail, \`-euo\`
  interactive, tty, \`--interactive\`
  pager, \`--no-pager\`
  temporary, tmp, \`/tmp\`, tempfile, mktemp
  chain, \`&&\`
  todo list, checklist, \`TodoWrite\`
`;
