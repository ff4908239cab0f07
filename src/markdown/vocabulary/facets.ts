/**
 * Each row lists things that exclude one another. Two rules that name different members of a row are about different
 * things, whatever else they share.
 */
export const FACETS = `
  public, private, internal
  unit, integration, e2e, smoke, acceptance, benchmark
  production, staging, development, local, ci
  frontend, backend, mobile, infrastructure
  commit subject, commit body, pr title, pr description, changelog, readme, docstring
  windows, macos, linux, ios, android
  major, minor
  local, shared, remote
  library, application, script
  hotfix, feature, release
`;

/** A rule that names no member of one of these rows holds for them all, so a member does not narrow it. Languages are first. */
export const BROAD_FACETS = `
  javascript, typescript, python, golang, rust, java, kotlin, swift, ruby, php, c#, c++, scala, elixir, dart, lua, haskell, shell, powershell, sql, html, css, json, yaml, toml, markdown, makefile, terraform, protobuf, xml, jsx
  new, existing
`;

/** Verbs that set two rules apart: times may be stored in one zone and shown in another. */
export const DEEDS = `
  read, edit
  store, show
`;

/** File extensions that are not themselves a name of their language. */
export const LANGUAGE_OF: ReadonlyMap<string, string> = new Map(
  Object.entries({
    go: 'golang',
    rs: 'rust',
    rb: 'ruby',
    kt: 'kotlin',
    cs: 'c#',
    cpp: 'c++',
    tsx: 'typescript',
    tf: 'terraform',
    ex: 'elixir',
  }),
);

/** Parts of a project. As headings they confine what is below them, which "Style" or "Workflow" does not. */
export const AREAS = `
  test, migration, service, storybook, chat, commit message, documentation, script, api, ui, cli, notebook, example, frontend, backend, mobile, infrastructure, dashboard, website, sdk, server, client, web, app, worker, admin, desktop, plugin, extension, firmware, prototype, demo, benchmark, library, template, email, pipeline, database, log, package
`;

/** What an agent writes besides code. A rule for "code" or "source files" does not reach these. */
export const NOT_CODE = `
  respond, commit, commit message, commit subject, commit body, pr, pr title, pr description, doc, readme, changelog, prose, ticket, slack, announcement, email, blog, marketing, release notes, copy
`;

/** Like the facets, but too loose to set two rules apart on their own. They only weigh in the score of a likely clash. */
export const SITUATIONS = `
  server, browser
  server, client
  draft, ready
  debug, release
  compile, runtime
  request, response
  input, output
  upload, download
  inbound, outbound
  incoming, outgoing
  ingress, egress
  producer, consumer
  publisher, subscriber
  sender, recipient
  desktop, mobile, tablet
  chrome, firefox, safari
  simulator, device
  host, container
  cpu, gpu
  x86, arm64, wasm
  kernel, userspace
  online, offline
  interactive, unattended
  cli, gui, tui
  trusted, untrusted
  authenticated, anonymous
  admin, guest
  maintainer, contributor
  beginner, expert
  human, bot
  internal, external
  upstream, fork
  pushed, unpushed
  merged, unmerged
  published, unpublished
  released, unreleased
  applied, unapplied
  tracked, untracked
  stable, experimental
  transient, permanent
  recoverable, unrecoverable
  trivial, nontrivial
  training, inference
  startup, shutdown
  primary, replica
  oltp, olap
  weekday, weekend
`;
