import { inputOf, type Program, type Programs, restOf } from '../context.ts';
import { readOptions } from '../options.ts';
import { runInChild, runScript } from '../scripts.ts';
import { withVariable } from '../state.ts';
import { writeFile } from '../writing.ts';

const shell: Program = (call) => {
  const args = call.args.map((arg) => (/^\+[a-z]*o$/i.test(arg) ? '-o' : arg)).filter((arg) => !/^\+[a-z]+$/.test(arg));
  const { operands, has } = readOptions(args, { valued: 'o O rcfile init-file', ordered: true });
  const [first, ...rest] = operands;
  // `-n` only checks the syntax.
  if (has('n')) return undefined;
  const startUp = call.state.variables.get('BASH_ENV')?.[0];
  if (startUp) runScript({ ...call, state: withVariable(call.state, 'BASH_ENV', []) }, startUp, [], 'named');
  if (has('c')) return runInChild(call, first ?? '', rest.length > 0 ? rest : [call.name]);
  if (first !== undefined && !has('s') && first !== '-' && first !== '/dev/stdin')
    return runScript(call, first, rest, 'named');
  return runInChild({ ...call, input: inputOf(() => '') }, restOf(call.input)(), [
    call.name,
    ...(has('s') ? operands : rest),
  ]);
};

/** Programs that hand the value of an option to a shell. */
const withCommandOption =
  (valued: string): Program =>
  (call) => {
    const text = readOptions(call.args, { valued: `c command ${valued}` }).value('c command');
    return text === undefined ? undefined : runInChild(call, text);
  };

/** The simple commands of these shells read as bash's do. */
const foreignShell: Program = (call) => {
  const start = call.args.findIndex((arg) => /^(?:-c|-command|\/{1,2}[ck])$/i.test(arg));
  return start < 0 ? undefined : runInChild(call, call.args.slice(start + 1).join(' '));
};

export const SHELLS: Programs = {
  'sh bash dash zsh ksh ash mksh': shell,
  'fish pwsh powershell cmd': foreignShell,
  'su runuser': withCommandOption('s shell g group u user'),
  script: (call) => {
    writeFile(call, readOptions(call.args, { valued: 'c command I O B T E' }).operands[0] ?? '');
    return withCommandOption('I O B T E')(call);
  },
  watch: (call) => runInChild(call, readOptions(call.args, { valued: 'n interval', ordered: true }).operands.join(' ')),
  'at batch': (call) => runInChild(call, restOf(call.input)()),
  concurrently: (call) => {
    for (const text of readOptions(call.args, { valued: 'n names c prefix-colors p prefix' }).operands) {
      runInChild(call, text.replace(/^(npm|pnpm|yarn|bun):/, '$1 run '));
    }
    return undefined;
  },
};
