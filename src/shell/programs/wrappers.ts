import { inFolder, inputOf, type Invocation, linesOf, type Program, type Programs, restOf } from '../context.ts';
import { readOptions } from '../options.ts';
import { quoted, runApart, runInChild } from '../scripts.ts';
import { type State, withStatus, withVariable } from '../state.ts';
import { ANY, isOpen, WORDS } from '../unknown.ts';
import { contentOf, writeFile } from '../writing.ts';
import { shellSetUp } from './printers.ts';

/** Runs `NAME=value… program args…` as a child. */
export function runWrapped(call: Invocation, words: readonly string[]): State[] {
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  if (start < 0) return [withStatus(call.state, undefined)];
  runApart(call, (child) => {
    const settings = words.slice(0, start).map((word) => word.split('='));
    const state = settings.reduce(
      (next, [name = '', ...value]) => withVariable(next, name, value.join('=')),
      child.state,
    );
    return call.shell.runWords(words.slice(start), { ...child, state });
  });
  return [withStatus(call.state, undefined)];
}

interface Wrapper {
  valued?: string;
  /** The wrapper's own operands, such as the duration of `timeout`. */
  skip?: number;
  /** The options that name a folder to work in. */
  folder?: string;
  /** The subcommands that run a program, as in `uv run`. */
  after?: string;
  /** The options that name a file for its own report. */
  output?: string;
}

const wrapper =
  ({ valued = '', skip = 0, folder = '', after, output = '' }: Wrapper = {}): Program =>
  (call) => {
    const syntax = { valued: `${valued} ${folder} ${output}`, ordered: true };
    let options = readOptions(call.args, syntax);
    if (after !== undefined) {
      if (!after.split(' ').includes(options.operands[0] ?? '')) return shellSetUp(call);
      options = readOptions(options.operands.slice(1), syntax);
    }
    for (const file of options.values(output)) writeFile(call, file);
    const words = options.operands.slice(skip);
    if (words[0] === '-c' && words[1] !== undefined) return runInChild(call, words[1]);
    return runWrapped(inFolder(call, options.value(folder)), words[0] === '--' ? words.slice(1) : words);
  };

const env: Program = (call) => {
  const { operands, value } = readOptions(call.args, { valued: 'u unset C chdir S split-string', ordered: true });
  const inner = inFolder(call, value('C chdir'));
  const line = value('S split-string');
  if (line === undefined) runWrapped(inner, operands[0] === '-' ? operands.slice(1) : operands);
  else runInChild(inner, [line, ...operands.map(quoted)].join(' '));
  return undefined;
};

function itemsOf(text: string, delimiter: string | undefined): string[] {
  if (delimiter !== undefined) return text.split(delimiter).filter((item) => item !== '');
  return Array.from(text.matchAll(/(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s"'\\])+/g), ([item]) =>
    item.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, '$1$2$3'),
  );
}

const XARGS_VALUED = 'a arg-file d delimiter E I J L n max-args P max-procs s max-chars';

const xargs: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: XARGS_VALUED, attached: 'ile', ordered: true });
  const words = operands.length > 0 ? operands : ['echo'];
  const text = contentOf(call, value('a arg-file') ?? '-')();
  const marker = value('I J') ?? (has('i replace') ? value('i replace') || '{}' : undefined);
  const given = has('0 null') ? '\0' : value('d delimiter')?.replace('\\n', '\n');
  const items = itemsOf(text, given ?? (marker === undefined ? undefined : '\n'));
  const inner = { ...call, input: inputOf(() => '') };
  if (marker !== undefined) {
    for (const item of items)
      runWrapped(
        inner,
        words.map((word) => word.split(marker).join(item)),
      );
  } else if (items.length > 0 || !has('r no-run-if-empty')) {
    const size = Math.max(Number(value('n max-args')) || items.length, 1);
    const lines = has('L l') ? linesOf(text).map((line) => itemsOf(line, given)) : undefined;
    const batches =
      lines ??
      Array.from({ length: Math.ceil(items.length / size) || 1 }, (_, index) =>
        items.slice(index * size, (index + 1) * size),
      );
    for (const batch of batches) runWrapped(inner, [...words, ...batch.map((item) => item.replaceAll(ANY, WORDS))]);
  }
  return [withStatus(call.state, undefined)];
};

const parallel: Program = (call) => {
  const { operands } = readOptions(call.args, { valued: 'j jobs n N', ordered: true });
  const split = operands.indexOf(':::');
  const line = (split < 0 ? operands : operands.slice(0, split)).join(' ');
  for (const item of split < 0 ? linesOf(restOf(call.input)()) : operands.slice(split + 1)) {
    const word = isOpen(item) ? '"$1"' : quoted(item);
    const filled = line.includes('{}') ? line.split('{}').join(word) : `${line} ${word}`;
    runInChild(call, line === '' ? item : filled, ['sh', item]);
  }
  return undefined;
};

export const WRAPPERS: Programs = {
  'command builtin': (call) => {
    const { operands, has } = readOptions(call.args, { ordered: true });
    return call.shell.runWords(has('v V') ? ['which', ...operands] : operands, call);
  },
  exec: (call) => {
    const { operands } = readOptions(call.args, { valued: 'a', ordered: true });
    if (operands.length === 0) return undefined;
    return call.shell.runWords(operands, call).map((state) => ({ ...state, leaving: 'exit' }));
  },
  env,
  xargs,
  parallel,
  'nohup setsid busybox chronic unbuffer caffeinate noglob nocorrect winpty cross-env proxychains torsocks rtk shx':
    wrapper(),
  'sudo doas': wrapper({ valued: 'u user g group h host p prompt C r t T U', folder: 'D chdir' }),
  'timeout gtimeout': wrapper({ valued: 's signal k kill-after', skip: 1 }),
  nice: wrapper({ valued: 'n adjustment' }),
  ionice: wrapper({ valued: 'c class n classdata' }),
  time: wrapper({ valued: 'f format', output: 'o output' }),
  stdbuf: wrapper({ valued: 'i o e input output error' }),
  'strace ltrace': wrapper({ valued: 'e p s u E', output: 'o' }),
  'xvfb-run ssh-agent': wrapper({ valued: 's n f e a t' }),
  sshpass: wrapper({ valued: 'p f d P' }),
  dotenv: wrapper({ valued: 'e v f' }),
  'unshare setarch prlimit setpriv fakeroot eatmydata': wrapper(),
  'taskset chrt': wrapper({ skip: 1 }),
  flock: wrapper({ valued: 'w timeout E conflict-exit-code', skip: 1 }),
  'uv poetry pipenv pdm hatch pixi rye conda mamba micromamba': wrapper({
    after: 'run',
    valued: 'with python p n name project group extra env-file',
    folder: 'directory cwd',
  }),
  'bundle rbenv pyenv asdf': wrapper({ after: 'exec' }),
  corepack: wrapper(),
};
