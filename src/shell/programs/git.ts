import { inFolder, type Invocation, type Outcome, type Program, type Programs } from '../context.ts';
import { readOptions } from '../options.ts';
import { valueOf } from '../parameters.ts';
import { runInChild, through } from '../scripts.ts';
import { isKnown } from '../unknown.ts';
import { writeFile } from '../writing.ts';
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

const SUBCOMMANDS = new Map<string, Program>([
  ...Object.entries(GIT_FILE_COMMANDS),
  ['config', config],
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

const git: Program = (outer) => {
  const { operands, value, values } = readOptions(outer.args, { valued: GIT_GLOBAL_OPTIONS, ordered: true });
  const [name = '', ...args] = operands;
  if (args[0] === '--help' || args[0] === '-h' || !isKnown(name)) return undefined;
  const call = values('C').reduce((at, folder) => inFolder(at, folder), { ...outer, name, args });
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
