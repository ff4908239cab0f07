/**
 * Things of which a project picks one. A row is `subject: option | option; cues; related words`. Commas separate the
 * ways to name an option. Where there are cues, a rule must use one (or say nothing else) for its option to count:
 * "tabs" alone may be a user interface's. Related words do not narrow a rule: "pnpm for installs" is just "pnpm".
 */
export const RIVAL_TOOLS = `
  package manager: npm | pnpm | yarn | bun; ; package manager, package, install, dependency, script, node, command, workspace
  Python package manager: pip, pip3 | uv | poetry | pipenv | conda | pdm | \`hatch\`; ; package manager, package, install, dependency, environment, script, library, virtual
  Python environments: conda | venv, virtualenv; environment; virtual, \`python -m\`
  test runner: jest | vitest | mocha | ava | jasmine | \`node:test\`; ; test, runner, framework, library
  Python test runner: pytest | unittest, unittest.testcase | \`nose\`; ; test, runner, framework, function, class, subclass, method
  browser test runner: playwright | cypress | selenium | puppeteer | webdriverio; ; test, e2e, browser, framework, automation
  Ruby test runner: rspec | minitest; ; test, framework
  Java test runner: junit | testng | spock; ; test, framework
  formatter: prettier | biome | dprint | oxfmt; ; format, tool
  Python formatter: black | ruff | yapf | autopep8; format; tool
  Go formatter: gofmt | gofumpt; ; format
  linter: eslint | biome | oxlint | tslint; lint; tool
  Python linter: ruff | flake8 | pylint; lint; tool
  type checker: mypy | pyright | pyre | ty; ; typecheck, type, check
  bundler: webpack | vite | rollup | esbuild | parcel | rspack | turbopack; bundle, bundler, build; tool, app
  Java build tool: maven, mvn | gradle, gradlew | bazel; ; build, tool, dependency
  C++ build tool: cmake | meson | bazel | autotools; ; build, tool, system
  task runner: makefile | justfile | taskfile; task, runner; target, command, recipe
  monorepo tool: turborepo | nx | lerna; ; tool, build
  version manager: nvm | fnm | volta | asdf | mise; ; version, node, manager, tool
  git hook manager: husky | lefthook; ; hook, git, manager
  container engine: docker | podman; container, image; build, engine, runtime
  infrastructure tool: terraform | pulumi | cloudformation | cdk | opentofu; ; infrastructure, provision, resource, cloud, iac
  manifest tool: helm | kustomize; ; kubernetes, manifest, deploy, chart, overlay
  CI service: github actions | circleci | jenkins | gitlab ci | travis | buildkite; ; ci, pipeline, workflow
  search tool: rg | grep | ag | ack; ; search, text, content, tool
  GitHub access: gh | mcp; github; cli, server, operation, tool, command, line
  Go assertions: testify, \`testify/require\`, \`testify/assert\` | gomega | t.errorf, t.fatalf; ; assert, test, stdlib, package, library
  file finder: fd | \`find\`; ; find, search, locate
  download tool: curl | wget | httpie; ; download, http, request, fetch
  HTTP client: axios | \`fetch\`, native fetch, fetch api | ky | superagent; ; http, request, client, api, network, native, stdlib, outbound, node
  Python HTTP client: \`requests\`, requests library | httpx | aiohttp | urllib, urllib3; ; http, request, client, api, library
  date library: moment, moment.js | dayjs, day.js | date-fns | luxon | temporal; date, time, timestamp; library, format, parse, manipulation, arithmetic
  validation library: zod | yup | joi | valibot | ajv | arktype | typebox; ; validate, schema, input, library, runtime
  Python data classes: pydantic | dataclass | attrs; ; data, class, model, structure, container, record, object
  state library: redux | zustand | mobx | jotai | recoil | react context; ; state, management, global, store, client, shared, toolkit, app, react, slice
  Vue state library: vuex | pinia; ; state, management, store
  data-fetching library: swr | react query, tanstack query | rtk query; ; data, fetch, server, state
  form library: formik | react hook form; ; form, state
  styling: tailwind | css modules | styled components | emotion | inline style | sass, scss | vanilla extract; ; component, css, class, ui
  component library: mui, material ui | chakra | antd, ant design | shadcn | bootstrap | mantine; component, ui, style, css; library
  icon set: lucide | heroicons | font awesome | material icons; ; icon
  UI framework: react | vue | svelte | angular | solidjs; framework, ui, frontend; build, component
  web framework: express | fastify | koa | hono | nestjs; framework, server, api, endpoint; http, route, web, build
  Python web framework: flask | django | fastapi; framework, server, api, endpoint, service; http, route, web, build
  Go router: gin | chi | fiber | gorilla; ; http, route, router, framework, handler
  ORM: prisma | drizzle | typeorm | sequelize | knex | kysely; ; database, orm, query, access
  database access: orm, query builder, sqlalchemy, activerecord, prisma, gorm | raw sql, handwritten sql; ; database, query, access
  database: postgres | mysql | sqlite | mongodb | dynamodb; database, storage, persistence, store; data
  message broker: kafka | rabbitmq | sqs | nats; ; queue, message, event, broker, publish, send
  logger: winston | pino | bunyan; ; log, logger, library
  Go logger: zap | slog, \`log/slog\` | logrus | zerolog; ; log, logger, package, structured, library
  Python logger: loguru | structlog | \`logging\`, logging.getlogger, stdlib logger; ; log, logger, module, library, stdlib
  Rust error library: anyhow | thiserror | eyre | snafu; ; error, type, crate
  Rust runtime: tokio | async-std | smol; ; async, runtime
  Go error wrapping: fmt.errorf | errors.wrap, \`pkg/errors\`; ; error, wrap
  data frames: pandas | polars; ; data, dataframe, frame, table, tabular, analysis, processing
  plotting library: matplotlib | plotly | seaborn | altair | bokeh; ; plot, chart, graph, visualization, figure, draw
  ML framework: pytorch, torch | tensorflow, keras | jax; ; model, train, framework
  argument parser: argparse | \`click\` | typer | docopt; ; cli, parameter, command, line, parse, interface
  path library: pathlib, pathlib.path | os.path, os.path.join; ; path, filesystem, manipulation
  Java JSON library: jackson | gson | moshi; ; json, serialize, parse
  Apple UI toolkit: swiftui | uikit; ; ui, view, screen, build
  Android UI toolkit: jetpack compose | xml layout; ; ui, view, screen, build
  diagram tool: mermaid | plantuml | graphviz | ascii; diagram; draw, art
  API style: rest api, rest endpoint, restful | graphql | grpc | trpc; ; api, endpoint, service, expose
  config format: yaml | toml | json | ini; config; format
  doc format: markdown | restructuredtext, rst | asciidoc; doc; format
  script language: shell | python | powershell | javascript | typescript; script; helper, automation, utility
  language: javascript | typescript; new; module
  licence: mit | apache | gpl | bsd | agpl; license; release
  PHP test runner: phpunit | pest; ; test, framework
  .NET test runner: xunit | nunit | mstest; ; test, framework, unit
  Java assertions: assertj | hamcrest; ; assert, test, library
  JVM mocking library: mockito | mockk | easymock; ; mock, test, library
  Go mock generator: mockery | gomock, mockgen | counterfeiter | moq; ; mock, generate, test
  HTTP mocking library: msw | nock; ; mock, http, request, network, test, api
  component testing library: enzyme | testing library; ; test, component, react
  React router: react router | tanstack router | wouter; ; route, routing, navigation
  animation library: framer motion | gsap | react spring; ; animate, animation
  charting library: recharts | d3 | chart.js | highcharts | echarts | nivo; ; chart, graph, plot, draw, visualization
  utility library: lodash | ramda | underscore.js | remeda | es-toolkit; ; utility, helper, library
  translation library: i18next, react-i18next | formatjs, react-intl | lingui | next-intl; ; translate, localize, string
  Node CLI library: commander | yargs | oclif; ; cli, parameter, parse
  Go CLI library: cobra | urfave | kong; ; cli, command, flag
  Go database library: gorm | sqlc | sqlx | \`ent\`; ; database, query, access
  Rust web framework: axum | actix, actix-web | rocket | warp; ; http, web, server, framework, api
  Rust database library: diesel | sqlx | seaorm; ; database, query, access
  job queue: celery | rq | dramatiq | sidekiq | resque | bullmq; ; background, job, queue, worker
  migration tool: flyway | liquibase | alembic | goose; ; migration, schema, database
  cache: redis | memcached; cache;
  search engine: elasticsearch | opensearch | algolia | meilisearch | typesense; ; search, index
  scheduler: airflow | dagster | prefect; ; pipeline, orchestrate, schedule, job, workflow
  experiment tracker: mlflow | wandb | tensorboard; ; experiment, track, log, metric
  data file format: parquet | csv | avro | pickle; dataset, data, output, table; store, format, intermediate
  cloud: aws | gcp, google cloud | azure; ; cloud, deploy, host, infrastructure
  hosting: vercel | netlify | heroku | fly.io; ; deploy, host, app, site
  error tracker: sentry | bugsnag | rollbar; ; error, report, track, exception
  docs generator: mkdocs | sphinx | docusaurus | vitepress; site, build, generate; doc
  release tool: changesets | semantic-release, semantic release | release-please; ; release, version
  dependency bot: dependabot | renovate; ; dependency, update
  Android injection: hilt | koin | dagger; ; inject, dependency, di
  Apple package manager: cocoapods | carthage | spm, swift package manager, swiftpm; ; dependency, package
  Flutter state library: riverpod | bloc | getx; ; state, management
  JVM concurrency: coroutines | rxjava; ; async, concurrency
  template engine: erb | haml | jinja | handlebars | ejs | pug; ; template, view
  mobile framework: flutter | react native; ; mobile, app
  runtime: deno | node; runtime;
  system package manager: homebrew, brew | macports | nix; install; tool, package, system
  tracker: linear | github issues; track, tracker; ticket, bug
  C++ test framework: googletest, gtest | catch2 | doctest; test; framework, unit
  C++ package manager: conan | vcpkg; ; dependency, package
  Swift test framework: xctest | swift testing; ; test, framework
  Android HTTP client: retrofit | ktor; ; http, client, network
  Java logger: log4j | logback; ; log, logger
  .NET data access: entity framework, ef core | dapper; ; database, query, access, data
  .NET JSON library: newtonsoft, newtonsoft.json | system.text.json; ; json, serialize
  Ruby linter: rubocop | standardrb; ; lint, format
  configuration management: ansible | puppet | saltstack; ; server, provision, config
  reverse proxy: nginx | caddy | traefik | haproxy; proxy; reverse
  monitoring: prometheus | datadog | new relic; metric, monitor;
  payment provider: stripe | paypal | adyen | braintree; payment;
  email service: sendgrid | mailgun | postmark | ses; email; send, transactional
  secret store: vault | secrets manager | sops | 1password | doppler; secret; store
`;

export const RIVAL_STYLES = `
  indentation: tab | space; indent; level, width, hard, character
  quotes: single quote, \`'\` | double quote, \`"\`; ; string, literal, quote
  heading case: title case | sentence case; ; capitalize
  spelling: british | american; ; spelling, english
  layout of answers: bullet | prose, paragraph; respond, summary, explain; format, list, flowing
  voice: active voice | passive voice; ;
  person: first person | second person | third person; ; address, reader
  tense: imperative | past tense | present tense; ; mood, verb
  commit format: conventional commits | gitmoji | free form, freeform; ; commit, commit message, commit subject, format, prefix
  merging: squash | merge commit | rebase; pr, merge, land; branch, commit, main, github, strategy
  updating a branch: rebase | merge; update, sync, pull, upstream, date; branch, main, feature, latest, bring
  where to work: work main, commit main | feature branch, new branch, topic branch, separate branch, dedicated branch; ; commit, git
  pull request state: draft | ready review; pr;
  version ranges: exact, pin | caret, range, tilde; version, dependency; package.json, package, number, pin, exact, caret, range
  versioning: semver, semantic versioning | calver, calendar versioning; ; version, release, number
  import paths: absolute, path alias, \`@/\` | relative; import; path, module, package
  paths: absolute | relative; path, link, url;
  exports: named export | default export; ; module
  module system: esm | commonjs; ; module, import, export, system
  object types: type-alias | \`interface\`; ; object, shape, type, definition, typescript
  enumerations: enum | union, \`as const\`; ; type, string, literal, constant, value, fixed
  nullable types: \`Optional[T]\` | \`| none\`; ; type, nullable, type hint
  absent values: null | undefined; missing, empty, absence, found; value, return
  array types: \`Array<T>\` | \`t[]\`; ; type, array
  equality: \`===\`, strict equality | \`==\`, loose equality; ; compare, comparison
  functions: arrow function | function declaration, function keyword, \`function\` declaration; ; function
  components: function component, functional component | class component; ; react, hook
  Vue API: composition api | options api; ; vue, component
  Next.js router: app router | pages router; ; route, page, next.js
  reuse: composition | inherit; ; share, reuse, behaviour, behavior
  asynchrony: await, async | then-chain | callback; ; promise, operation, flow, api
  iteration: for loop, \`for\`, \`for...of\`, explicit loop | \`foreach\` | comprehension; ; iterate, loop, array, list, build
  string building: f-string, template-literal | concatenate, concatenation | str.format | percent format; ; string, format, interpolate, build
  errors: throw, exception | result type, \`result\`, return error, error value, error code; error, fail; signal, report, return, expected, object, value, function
  log format: json, structured | text, unstructured, human readable; log; output, line, message, format
  line endings: lf, unix line ending | crlf, windows line ending; ; line ending, line, ending, unix, windows
  encoding: utf 8 | utf 16 | latin 1 | shift_jis | windows 1252; ; encode
  brace placement: same line, k&r | next line, new line, allman, separate line, own line; brace; opening
  test location: beside | test directory top level, separate test directory, tests/, test/, \`__tests__/\`, \`__tests__\`, spec/; test; top level, separate, mirror, root, cover, tree, directory, module
  test file names: .test | .spec; ; test, name, suffix, filename
  test blocks: \`it\` | \`test\`; block, case; test
  test data: fixture | factory; data; test, build
  table names: singular | plural; ; name, noun, database
  keys: uuid | auto increment, autoincrement, serial, integer, bigint, bigserial | ulid; key, id; primary, table, database, column
  time zone: utc | local time, local timezone; ; time, timestamp, date, zone, timezone
  time format: iso 8601, iso, rfc 3339 | unix, epoch; timestamp, date, time; format, string, seconds, send, store, millisecond, integer, serialize
  money: cent, minor unit | decimal, bigdecimal | float; money, monetary, currency, price, amount; value, integer, type, number
  units: metric | imperial; ; unit, measurement
  CSS units: px, pixel | rem | em; ; css, unit, size, spacing, length
  CSS layout: flexbox, flex | css grid; ; layout, css
  colours: hex | rgb | hsl | oklch; color, colour; value, css
  pagination: cursor, keyset | offset, page number; pagination, paginate, page; based, list, endpoint, api, parameter, \`limit\`
  API versioning: url, path | header; version; api
  deletion: soft delete, deleted_at | hard delete; ; record, row, data
  sessions: jwt | session cookie, server session; auth; token, based
  token storage: localstorage, local storage | cookie; token; auth, httponly
  password hashing: bcrypt | argon2, argon2id | scrypt | pbkdf2; ; hash, password
  injection: constructor | field, @autowired | setter; inject, dependency; bean, spring
  rendering: server side render, ssr, server component | client side render, csr, client component; ; page, render
  loading: eager | lazy; load; relation, association
  docstring style: google | numpy | sphinx, restructuredtext; docstring; format
  list markers: dash, hyphen, \`-\` | asterisk, \`*\`; bullet, list; marker, item
  headings: atx | setext; ; heading
  header guards: pragma, \`#pragma\` | include guard, ifndef; ; header
  image tags: latest | pin, digest; image; tag, docker, base, version
  base image: alpine | debian | ubuntu | distroless; image; base, docker, container, slim
  code layout: feature | layer; organize, organise; directory, module
  live updates: websocket | sse | polling; ; update, live, real time, client
  Django views: class based view | function based view; ; view, django
  links: inline link | reference link, reference style link; ; link
  locking: optimistic | pessimistic; lock, locking; concurrency, row
  SQL structure: cte, common table expression | subquery; ; query
  migrations: reversible | irreversible; migration;
  receivers: pointer receiver | value receiver; ; method
  inputs: controlled | uncontrolled; input, form; component
  branching model: gitflow | trunk based; ; development, branch, model, workflow
  parameters: keyword argument, named argument, named parameter | positional argument, positional parameter; ; call, function
  theme: dark | light; theme, mode; default, ui
  YAML extension: \`.yml\` | \`.yaml\`; ; extension, suffix, end
  date format: \`yyyy-mm-dd\`, iso 8601 | \`dd/mm/yyyy\`, \`dd.mm.yyyy\`, \`dd-mm-yyyy\` | \`mm/dd/yyyy\`, \`mm-dd-yyyy\`; date; format
  
  image format: png | webp | jpeg, jpg | avif | svg; image, screenshot, photo; asset, format
  shared state: mutex, lock | channel; golang, goroutine; access, guard, protect, coordinate, synchronize
`;

/** Qualities that anything can have. They clash only when given to the same thing. */
export const RIVAL_QUALITIES = `
  naming: camelcase | pascalcase | snake_case | kebab-case | screaming_snake_case; ; name, naming
  letter case: lowercase | uppercase, capitalize; ; first word, letter
  language: english | japanese | chinese | german | french | spanish | portuguese | korean | russian | italian | dutch | turkish | swedish | ukrainian | hindi | vietnamese; ; language, simplified
  length: brief | verbose; ; length
  tone: formal, professional | casual, informal, playful; ; tone, voice, register, language, friendly
  scheduling: parallel | sequential; ;
  paradigm: functional | object oriented, oop; ; programming, design
  I/O: async | synchronous; ; io, i/o, api, operation
  status code: 200 | 201 | 202 | 204 | 400 | 401 | 403 | 404 | 409 | 410 | 422 | 429 | 500 | 503; status, http, return, respond;
  fakes: real | fake; ;
  
  linking: static | dynamic; link, linking;
  nesting: flat | nested; structure, layout, directory;
  state: stateless | stateful; ;
  sort order: ascending, oldest | descending, newest; ; sort, order, list
  strictness: strict | lenient, loose; ;
  output stream: stdout | stderr; ; print, log, send
  where it runs: background | foreground; ;
`;
