import { inFolder, type Invocation, type Outcome, type Program, type Programs } from '../context.ts';
import { joined } from '../listing.ts';
import { type Options, readOptions } from '../options.ts';
import { valueOf } from '../parameters.ts';
import { runInChild, runScript, through } from '../scripts.ts';
import { withVariable } from '../state.ts';
import { FRESH, isKnown } from '../unknown.ts';
import { writeFile } from '../writing.ts';
import { pack } from './archives.ts';
import { aliasOf, defineAlias } from './git-aliases.ts';
import { GIT_FILE_COMMANDS, topOf } from './git-files.ts';

export const GIT_GLOBAL_OPTIONS = 'C c git-dir work-tree namespace config-env super-prefix attr-source';

/** An alias cannot take the name of one of git's own commands, so the usual ones need no look at the config. */
const USUAL = new Set('add blame branch commit diff fetch log merge pull push show status tag'.split(' '));

const config: Program = (call) => {
  const { operands, has } = readOptions(call.args, { valued: 'f file' });
  const [key = '', value] = operands[0] === 'set' ? operands.slice(1) : operands;
  if (/^alias\./i.test(key) && value !== undefined) defineAlias(call, key.slice('alias.'.length), value, has('global'));
  return undefined;
};

function runFrom(call: Invocation, word: string, asSource: boolean): undefined {
  const start = call.args.indexOf(word);
  const { operands } = readOptions(call.args.slice(start + 1), { ordered: true });
  if (start >= 0 && asSource) runInChild(call, operands.join(' '));
  else if (start >= 0) call.shell.runWords(operands, call);
  return undefined;
}

const commit: Program = (call) => {
  const top = topOf(call);
  const { has } = readOptions(call.args, { valued: 'm message F file' });
  if (top === undefined || !isKnown(top) || has('dry-run')) return undefined;
  for (const hook of has('n no-verify') ? ['post-commit'] : ['pre-commit', 'post-commit']) {
    runScript(inFolder(call, top), `.git/hooks/${hook}`, [], 'executed');
  }
  return undefined;
};

/** A subcommand that makes a file, either at the place that `placeOf` finds or `inside` it. */
const creating =
  (placeOf: (options: Options) => string | undefined, inside = ''): Program =>
  (call) => {
    const place = placeOf(readOptions(call.args, { valued: 'b B branch depth o output output-directory' }));
    if (place !== undefined) writeFile(call, joined(place, inside));
    return undefined;
  };

const archive: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: 'o output format prefix remote' });
  const [file = '-', paths] = [value('o output'), operands.slice(1)];
  if (paths.length > 0 && !has('prefix remote')) pack(call, file, call, paths);
  else if (file !== '-') writeFile(call, file);
  return undefined;
};

const SUBCOMMANDS = new Map<string, Program>([
  ...Object.entries(GIT_FILE_COMMANDS),
  ['config', config],
  ['commit', commit],
  ['clone', creating(({ operands }) => operands[1], '.git/HEAD')],
  ['worktree', creating(({ operands }) => (operands[0] === 'add' ? operands[1] : undefined), '.git')],
  ['bundle', creating(({ operands }) => (operands[0] === 'create' ? operands[1] : undefined))],
  ['archive', archive],
  ['merge-file', creating(({ operands, has }) => (has('p stdout') ? undefined : operands[0]))],
  ['format-patch', creating(({ value }) => value('o output-directory'), `${FRESH}.patch`)],
  ['submodule', (call) => runFrom(call, 'foreach', true)],
  ['bisect', (call) => runFrom(call, 'run', false)],
  ['subtree', (call) => (call.args.includes('push') ? void call.shell.runWords(['git', 'push'], call) : undefined)],
  ['send-pack', (call) => void call.shell.runWords(['git', 'push', ...call.args], call)],
  [
    'rebase',
    (call) => {
      for (const text of readOptions(call.args, { valued: 'x exec' }).values('x exec')) runInChild(call, text);
      return undefined;
    },
  ],
]);

function runAlias(outer: Invocation, alias: string, settings: readonly string[]): Outcome {
  const call = through(outer, `git alias ${outer.name}`);
  if (!call) return undefined;
  const args = ['git', ...call.args];
  if (alias.startsWith('!')) {
    runInChild(inFolder(call, topOf(call)), alias.slice(1) + (call.args.length > 0 ? ' "$@"' : ''), args);
  } else {
    const words = Array.from(alias.matchAll(/(?:"[^"]*"|'[^']*'|\S)+/g), ([word]) =>
      word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
    );
    call.shell.runWords(['git', ...settings.flatMap((setting) => ['-c', setting]), ...words, ...call.args], call);
  }
  return [{ ...outer.state, succeeded: undefined }];
}

const HELPER_VARIABLES = ['GIT_EDITOR', 'GIT_SEQUENCE_EDITOR', 'GIT_PAGER', 'GIT_SSH_COMMAND', 'GIT_EXTERNAL_DIFF'];
const HELPER_SETTING = /^(?:core\.(?:editor|pager|sshCommand|fsmonitor)|sequence\.editor|diff\.external)=(.*)/is;

/** The editors, pagers and the like that the line itself tells git to start. */
function runHelpers(call: Invocation, settings: readonly string[]): void {
  const fromVariables = HELPER_VARIABLES.flatMap((name) => call.state.variables.get(name) ?? []);
  const state = HELPER_VARIABLES.reduce((next, name) => withVariable(next, name, []), call.state);
  for (const text of [...fromVariables, ...settings.flatMap((setting) => HELPER_SETTING.exec(setting)?.[1] ?? [])]) {
    runInChild({ ...call, state, output: [] }, text);
  }
}

const git: Program = (outer) => {
  const { operands, value, values } = readOptions(outer.args, { valued: GIT_GLOBAL_OPTIONS, ordered: true });
  const [name = '', ...args] = operands;
  if (args[0] === '--help' || args[0] === '-h' || !isKnown(name)) return undefined;
  const call = values('C').reduce((at, folder) => inFolder(at, folder), { ...outer, name, args });
  runHelpers(call, values('c'));
  const output = args.find((arg) => arg.startsWith('--output='))?.slice('--output='.length);
  if (output !== undefined) writeFile(call, output);
  const subcommand = SUBCOMMANDS.get(name);
  if (subcommand) return subcommand(inFolder(call, value('work-tree') ?? valueOf(call, 'GIT_WORK_TREE')));
  const alias = USUAL.has(name) ? undefined : aliasOf(call, name, values('c'));
  return alias === undefined ? undefined : runAlias(call, alias, values('c'));
};

export const GIT: Programs = {
  git,
  'git-push': (call) => call.shell.runWords(['git', 'push', ...call.args], call),
};
