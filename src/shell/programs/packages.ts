import path from 'node:path';
import { foldersUpFrom } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { isRecord, stringAt, stringsOf, valueAt } from '../../system/values.ts';
import { inFolder, type Invocation, likelyFolder, linesOf, type Program, type Programs } from '../context.ts';
import { expandGlob } from '../listing.ts';
import { type Options, readOptions } from '../options.ts';
import { runInChild, through } from '../scripts.ts';
import { couldBe, isOpen, WORDS } from '../unknown.ts';
import { wildcard } from '../wildcard.ts';
import { writeFile } from '../writing.ts';
import { runWrapped } from './wrappers.ts';

interface Package {
  folder: string;
  manifest: unknown;
}

const FOLDER_OPTIONS = 'prefix C dir cwd';
const VALUED = `${FOLDER_OPTIONS} workspace filter F loglevel registry tag script-shell`;
const RUN = new Set(['run', 'run-script', 'rum', 'urn']);
/** Commands of a manager that share their name with a program. */
const OWN_COMMANDS = /^(?:rm|ln|link|unlink|patch|ls|env|test|set)$/;

/** The scripts that a manager's own commands run, each with its pre and post scripts. */
const LIFECYCLES = new Map([
  ...['install', 'i', 'ci'].map((name): [string, string[]] => [name, ['install', 'prepare']]),
  ...['test', 't', 'tst'].map((name): [string, string[]] => [name, ['test']]),
  ...['start', 'stop', 'restart', 'version'].map((name): [string, string[]] => [name, [name]]),
  ['pack', ['pack', 'prepare']],
  ['publish', ['prepublishOnly', 'pack', 'prepare', 'publish']],
]);

function packageAt({ shell }: Invocation, folder: string): Package | undefined {
  const file = path.join(folder, 'package.json');
  const text = shell.files.text(file);
  if (text === undefined) return undefined;
  try {
    // If the line has edited it in some unknown way, the scripts on disk are the best guess.
    return { folder, manifest: JSON.parse(isOpen(text) ? (peekText(shell.machine.fs, file) ?? '') : text) };
  } catch {
    return { folder, manifest: undefined };
  }
}

function nearestPackage(call: Invocation): Package | undefined {
  const folder = foldersUpFrom(likelyFolder(call)).find((one) => call.shell.files.kind(path.join(one, 'package.json')));
  return folder === undefined ? undefined : packageAt(call, folder);
}

function workspacesOf(call: Invocation, { folder, manifest }: Package, wanted: readonly string[]): Package[] {
  const { files } = call.shell;
  const listed = linesOf(files.text(path.join(folder, 'pnpm-workspace.yaml')) ?? '').flatMap(
    (line) => /^ *- *["']?([^"'\s]+)/.exec(line)?.[1] ?? [],
  );
  const globs = [
    ...listed,
    ...stringsOf(valueAt(manifest, 'workspaces', 'packages') ?? valueAt(manifest, 'workspaces')),
  ];
  const tests = wanted.map((name) => wildcard(name.replace(/^\.\/|\.\.\.|\/$/g, '')));
  return globs
    .flatMap((glob) => expandGlob(files, folder, glob))
    .flatMap((relative) => {
      const found = packageAt(call, path.resolve(folder, relative));
      const name = stringAt(found?.manifest, 'name') ?? '';
      const isWanted =
        tests.length === 0 || tests.some((test) => [name, path.posix.basename(name), relative].some(test));
      return found && isWanted ? [found] : [];
    });
}

function scriptNames({ manifest }: Package): string[] {
  const scripts = valueAt(manifest, 'scripts');
  return isRecord(scripts) ? Object.keys(scripts) : [];
}

function runPackageScript(call: Invocation, owner: Package, name: string, args: readonly string[]): void {
  const text = stringAt(owner.manifest, 'scripts', name);
  const isOwn = call.shell.files.isChanged(path.join(owner.folder, 'package.json'));
  const settled = call.settled || !(isOwn || args.some(isOpen));
  const inner =
    text === undefined ? undefined : through({ ...inFolder(call, owner.folder), settled }, `package script ${name}`);
  if (inner) runInChild(inner, args.length > 0 ? `${text} "$@"` : (text ?? ''), ['sh', ...args]);
}

function runWithHooks(call: Invocation, owner: Package, wanted: string, args: readonly string[], hooks = true): void {
  for (const name of isOpen(wanted) ? scriptNames(owner).filter((one) => couldBe(wanted, one)) : [wanted]) {
    if (hooks) runPackageScript(call, owner, `pre${name}`, []);
    runPackageScript(call, owner, name, args);
    if (hooks) runPackageScript(call, owner, `post${name}`, []);
  }
}

const execute: Program = (call) => {
  const { operands, value } = readOptions(call.args, { valued: 'p package c call w workspace', ordered: true });
  const [program = '', ...args] = operands;
  const text = value('c call');
  if (text !== undefined) return runInChild(call, text);
  return runWrapped(call, [
    program.replace(/(?<=.)@[^/]*$/, ''),
    ...args.filter((arg, index) => index > 0 || arg !== '--'),
  ]);
};

function targetsOf(call: Invocation, options: Options, named: string[]): Package[] {
  const root = nearestPackage(call);
  if (!root) return [];
  const wanted = [...named, ...options.values('w workspace filter F')];
  const isAll = options.has('workspaces ws r recursive') || call.args.includes('-ws');
  return wanted.length > 0 || isAll ? workspacesOf(call, root, wanted) : [root];
}

/** `npm pkg set scripts.NAME=TEXT`. */
function setScripts(call: Invocation, settings: readonly string[]): undefined {
  const owner = nearestPackage(call);
  if (!isRecord(owner?.manifest)) return undefined;
  const { folder, manifest } = owner;
  const added = settings
    .filter((one) => one.startsWith('scripts.'))
    .map((one) => one.slice('scripts.'.length).split(/=(.*)/s));
  const scripts = Object.assign({}, manifest['scripts'], Object.fromEntries(added));
  writeFile(call, path.join(folder, 'package.json'), () => JSON.stringify({ ...manifest, scripts }));
  return undefined;
}

const manager: Program = (outer) => {
  const isNpm = outer.name === 'npm';
  const syntax = { valued: isNpm ? `${VALUED} w` : VALUED };
  const args = outer.args.filter((arg) => arg !== '-ws');
  // npm takes its own options anywhere; the others leave all after the script's name to the script.
  const leading = readOptions(args, { ...syntax, ordered: true });
  const named = leading.operands[0] === 'workspace' ? leading.operands.splice(0, 2).slice(1) : [];
  const [command = outer.name === 'yarn' ? 'install' : '', ...rest] = leading.operands;
  const afterRun = readOptions(rest, { ...syntax, ordered: !isNpm });
  const options = readOptions(
    args.slice(0, isNpm ? undefined : args.length - (RUN.has(command) ? afterRun.operands : rest).length),
    syntax,
  );
  const call = inFolder(outer, options.value(FOLDER_OPTIONS));
  if (options.has('help h')) return undefined;
  if (/^(?:exec|x|dlx)$/.test(command)) return void execute({ ...call, args: rest });

  const hooks = !options.has('ignore-scripts');
  if (command === 'pkg' && rest[0] === 'set') return setScripts(call, rest.slice(1));
  for (const owner of targetsOf(call, options, named)) {
    const lifecycle = LIFECYCLES.get(command);
    const [name, ...more] = RUN.has(command) ? afterRun.operands : [command, ...(isNpm ? afterRun.operands : rest)];
    const given = more[0] === '--' ? more.slice(1) : more;
    if (lifecycle && (lifecycle.length > 1 || command === 'version')) {
      // With a package's name, `install` runs none of the project's own scripts; without a number, nor does `version`.
      const isIdle =
        !hooks ||
        (lifecycle[0] === 'install' ? given.length > 0 : command === 'version' && isNpm && given.length === 0);
      if (!isIdle) for (const script of lifecycle) runWithHooks(call, owner, script, []);
    } else if (name !== undefined && (lifecycle || RUN.has(command) || !isNpm || command.includes(WORDS))) {
      runWithHooks(call, owner, lifecycle?.[0] ?? name, given, hooks);
      // The other managers fall back on a program of that name.
      if (!isNpm && !scriptNames(owner).includes(name) && !OWN_COMMANDS.test(name)) runWrapped(call, [name, ...given]);
    }
  }
  return undefined;
};

const runAll: Program = (call) => {
  const owner = nearestPackage(call);
  for (const pattern of readOptions(call.args).operands) {
    const [name = '', ...args] = pattern.split(' ');
    if (owner) for (const script of scriptNames(owner).filter(wildcard(name))) runWithHooks(call, owner, script, args);
  }
  return undefined;
};

export const PACKAGE_MANAGERS: Programs = {
  'npm pnpm yarn bun': manager,
  'npx pnpx bunx uvx': execute,
  'run-s run-p npm-run-all': runAll,
};
