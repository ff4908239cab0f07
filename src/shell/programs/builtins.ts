import { testWords } from '../conditions.ts';
import { type Invocation, linesOf, locate, type Program, type Programs, restOf } from '../context.ts';
import { joined } from '../listing.ts';
import { readOptions } from '../options.ts';
import { valueOf } from '../parameters.ts';
import { runScript, runText } from '../scripts.ts';
import { type State, withStatus, withVariable } from '../state.ts';
import { ANY, FRESH, isKnown, isOpen, WORDS } from '../unknown.ts';
import { splitFields } from '../words.ts';

function enter(call: Invocation, folder: string, folders = call.state.folders): State[] {
  const { shell, state } = call;
  const cwd = call.args.includes('-P') ? locate(call, folder) : shell.files.name(state.cwd, folder);
  const moved = { ...withVariable(state, 'OLDPWD', state.cwd), cwd, folders, succeeded: true };
  if (isOpen(cwd) || shell.files.kind(shell.files.locate(cwd, '.')) === 'folder') return [moved];
  // An earlier program, such as `git clone`, may have made the folder.
  return [moved, withStatus(state, false)];
}

const changeFolder: Program = (call) => {
  const [folder = valueOf(call, 'HOME') ?? ANY] = readOptions(call.args).operands;
  if (folder === '-') return enter(call, valueOf(call, 'OLDPWD') ?? ANY);
  const searched = /^[./]/.test(folder)
    ? []
    : (valueOf(call, 'CDPATH')?.split(':') ?? []).map((base) => joined(base, folder));
  return enter(call, searched.find((one) => call.shell.files.kind(locate(call, one)) === 'folder') ?? folder);
};

const declare: Program = ({ name, args, state }) => {
  const { operands, has } = readOptions(args);
  let next = withStatus(state, true);
  for (const operand of operands) {
    const [variable = '', ...value] = operand.split('=');
    if (value.length > 0) next = withVariable(next, variable, value.join('='));
    if (has('n') && name !== 'export') next = withVariable(next, variable, ANY);
    if (name === 'local') next = { ...next, locals: [...next.locals, variable] };
  }
  return [next];
};

const read: Program = (call) => {
  const { operands, value } = readOptions(call.args, { valued: 'a d n N p t u i' });
  const rest = value('u') === undefined ? restOf(call.input)() : ANY;
  const delimiter = value('d') === undefined ? '\n' : value('d') || '\0';
  const [line = ''] = rest.split(delimiter, 1);
  call.input.offset += rest === '' || value('u') ? 0 : line.length + 1;
  const fields = splitFields(call, line).filter((field) => field !== '');
  const names = operands.length > 0 ? operands : ['REPLY'];
  let state = withStatus(call.state, rest.includes(delimiter) || (isOpen(rest) ? undefined : false));
  for (const [index, name] of names.entries()) {
    const own = index === names.length - 1 ? fields.slice(index) : fields.slice(index, index + 1);
    const text = names.length === 1 && fields.length > 1 ? line.trim() : own.join(' ');
    state = withVariable(state, name, isOpen(line) && names.length > 1 ? ANY : text);
  }
  const array = value('a');
  return [array === undefined ? state : withVariable(state, array, fields)];
};

const leave =
  (leaving: State['leaving']): Program =>
  ({ state, args: [code] }) => {
    const own = code === undefined ? state.succeeded : code === '0';
    return [{ ...state, leaving, succeeded: isKnown(code ?? '') ? own : undefined }];
  };

const set: Program = ({ state, args }) => {
  const start = args.findIndex(
    (arg, index) => args[index - 1] === '--' || (!/^[-+]/.test(arg) && !/^[-+]\w*o$/.test(args[index - 1] ?? '')),
  );
  return [
    { ...state, succeeded: true, ...(start >= 0 && { args: [...state.args.slice(0, 1), ...args.slice(start)] }) },
  ];
};

const shift: Program = ({ state, args: [count = '1'] }) => {
  const [own = '', ...rest] = state.args;
  const left = rest.includes(WORDS) || !isKnown(count) ? [WORDS] : rest.slice(Number(count));
  return [{ ...state, args: [own, ...left], succeeded: undefined }];
};

const setAll = ({ state }: Invocation, names: readonly string[], value: string | string[]): State[] => [
  names.reduce((next, name) => withVariable(next, name, value), withStatus(state, undefined)),
];

export const BUILTINS: Programs = {
  'true :': ({ state }) => [withStatus(state, true)],
  false: ({ state }) => [withStatus(state, false)],
  'test [': ({ state, name, args }) => [withStatus(state, testWords(name === '[' ? args.slice(0, -1) : args))],
  cd: changeFolder,
  pushd: (call) => {
    const { cwd, folders } = call.state;
    const [folder = folders[0] ?? '.'] = readOptions(call.args).operands;
    return enter(call, folder.startsWith('+') ? ANY : folder, [cwd, ...folders]);
  },
  popd: (call) => enter(call, call.state.folders[0] ?? '.', call.state.folders.slice(1)),
  'export declare typeset local readonly': declare,
  unset: (call) => {
    const { operands, has } = readOptions(call.args);
    if (!has('f')) return setAll(call, operands, []);
    return [
      { ...call.state, functions: new Map([...call.state.functions].filter(([name]) => !operands.includes(name))) },
    ];
  },
  read,
  'mapfile readarray': (call) =>
    setAll(
      call,
      [call.args.at(-1) ?? 'MAPFILE'],
      linesOf(restOf(call.input)().replaceAll('\0', '\n').replaceAll(ANY, WORDS)),
    ),
  getopts: (call) =>
    setAll(call, [call.args[1] ?? '', 'OPTARG'], ANY).map((state) => withVariable(state, 'OPTIND', FRESH)),
  let: (call) =>
    setAll(
      call,
      call.args.map((arg) => /^\w*/.exec(arg)?.[0] ?? ''),
      FRESH,
    ),
  set,
  shift,
  exit: leave('exit'),
  return: (call) => (call.canReturn ? leave('return')(call) : undefined),
  'break continue': ({ name, state, loops, args: [count] }) => {
    if (loops === 0) return undefined;
    const outerLoops = Math.min(Number(count) || 1, loops) - 1;
    return [{ ...state, leaving: name === 'break' ? 'break' : 'continue', outerLoops, succeeded: true }];
  },
  trap: ({ state, args }) => {
    const [action, signal] = readOptions(args, { ordered: true }).operands;
    return [action && signal && action !== '-' ? { ...state, traps: [...state.traps, action] } : state];
  },
  shopt: (call) => setAll(call, call.args.includes('-s') ? call.args.map((option) => `shopt ${option}`) : [], 'on'),
  alias: ({ state, args }) => {
    // A shell that is not interactive ignores aliases unless told otherwise.
    const definitions = state.variables.has('shopt expand_aliases') ? args.map((arg) => arg.split('=')) : [];
    return [definitions.reduce((next, [name, ...text]) => withVariable(next, `alias ${name}`, text.join('=')), state)];
  },
  eval: (call) => runText(call, call.args.join(' ')),
  'source .': (call) => {
    const [file, ...args] = call.args;
    if (file === '/dev/stdin') return runText(call, restOf(call.input)());
    return file === undefined ? undefined : runScript(call, file, args, 'sourced');
  },
};
