// Plain makefiles only: variables, explicit rules and their prerequisites. Both arms of a conditional are read.
import { splitLines } from '../../system/text.ts';
import { inFolder, type Invocation, likelyFolder, type Program, type Programs } from '../context.ts';
import { readOptions } from '../options.ts';
import { valueOf } from '../parameters.ts';
import { runInChild, through } from '../scripts.ts';
import { ANY, couldBe, isOpen } from '../unknown.ts';

interface Makefile {
  variables: Map<string, string>;
  rules: Map<string, { needs: string[]; recipe: string[] }>;
}

const MAX_EXPANSIONS = 8;

const wordsOf = (text: string): string[] => text.split(/\s+/).filter((word) => word !== '');

function expanded(call: Invocation, variables: Map<string, string>, text: string, depth = 0): string {
  call.shell.spend(1 + text.length / 200);
  return text.replace(
    /\$(?:[({]((?:[^(){}]|\([^()]{0,200}\)){0,400})[)}]|(.))/g,
    (_, long?: string, short?: string) => {
      const name = long ?? short ?? '';
      if (name === '$') return '$';
      if (name.startsWith('shell ')) return `$(${expanded(call, variables, name.slice('shell '.length), depth + 1)})`;
      const value = variables.get(name) ?? valueOf(call, name) ?? (/^\w+$/.test(name) ? '' : ANY);
      return depth < MAX_EXPANSIONS ? expanded(call, variables, value, depth + 1) : ANY;
    },
  );
}

function parseMakefile(call: Invocation, text: string, given: Map<string, string>): Makefile {
  const { variables, rules }: Makefile = {
    variables: new Map([['MAKE', 'make'], ['RM', 'rm -f'], ['CURDIR', call.state.cwd], ...given]),
    rules: new Map(),
  };
  let recipe: string[] = [];
  for (const line of splitLines(text.replace(/\\\r?\n/g, ' '))) {
    const [, name, operator, value = ''] =
      /^(?:export +|override +)?([\w.-]+) *(:{0,2}=|[?+]=)([^#]*)/.exec(line) ?? [];
    const [, targets, needs = '', inline] = /^([^\t#:=][^#:=]*)::?([^#;=]*)(?:;(.*)|#.*)?$/.exec(line) ?? [];
    if (line.startsWith('\t')) {
      recipe.push(line);
    } else if (name !== undefined) {
      if (given.has(name) || (operator === '?=' && variables.has(name))) continue;
      variables.set(name, `${operator === '+=' ? (variables.get(name) ?? '') : ''} ${value.trim()}`.trim());
    } else if (targets !== undefined) {
      recipe = inline === undefined ? [] : [inline];
      for (const target of wordsOf(expanded(call, variables, targets))) {
        const earlier = rules.get(target);
        const all = [...(earlier?.needs ?? []), ...wordsOf(expanded(call, variables, needs))];
        rules.set(target, { needs: all, recipe: earlier?.recipe.length ? earlier.recipe : recipe });
      }
    }
  }
  return { variables, rules };
}

function build(call: Invocation, makefile: Makefile, target: string, done: Set<string>): void {
  const rule = makefile.rules.get(target);
  if (!rule || done.has(target)) return;
  done.add(target);
  for (const need of rule.needs) build(call, makefile, need, done);
  const inner = through(call, `make target ${target}`);
  const variables = new Map([
    ...makefile.variables,
    ['@', target],
    ['<', rule.needs[0] ?? ''],
    ['^', rule.needs.join(' ')],
  ]);
  if (inner)
    for (const line of rule.recipe) runInChild(inner, expanded(call, variables, line).replace(/^[\s@+-]+/, ''));
}

const make: Program = (outer) => {
  const { operands, has, value } = readOptions(outer.args, {
    valued: 'C directory f file makefile I o W',
    attached: 'jl',
  });
  if (has('n dry-run just-print recon q question t touch h help v version')) return undefined;
  const call = inFolder(outer, value('C directory'));
  const { files } = call.shell;
  const names = [value('f file makefile') ?? ['GNUmakefile', 'makefile', 'Makefile']].flat();
  const file = names.map((name) => files.locate(likelyFolder(call), name)).find((one) => files.kind(one));
  if (file === undefined) return undefined;

  const settings = operands.filter((word) => word.includes('=')).map((word) => word.split('='));
  const given = new Map(settings.map(([name = '', ...text]) => [name, text.join('=')]));
  const makefile = parseMakefile(call, files.text(file) ?? '', given);
  const targets = [...makefile.rules.keys()];
  const asked = operands.filter((word) => !/=|^\d+$/.test(word));
  const goals =
    asked.length > 0
      ? asked
      : [makefile.variables.get('.DEFAULT_GOAL') ?? targets.find((one) => !/^\.|%/.test(one)) ?? ''];
  const inner = { ...call, settled: call.settled || !(files.isChanged(file) || [...given.values()].some(isOpen)) };
  const done = new Set<string>();
  for (const goal of goals)
    for (const target of targets) if (couldBe(goal, target)) build(inner, makefile, target, done);
  return undefined;
};

export const MAKE: Programs = { 'make gmake': make };
