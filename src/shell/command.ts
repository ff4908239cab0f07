import type { At } from './context.ts';
import { valuesOf } from './parameters.ts';
import { withRedirections } from './redirections.ts';
import { quoted, runText, through, unknownOutcome } from './scripts.ts';
import { restored, type State, withStatus, withVariable } from './state.ts';
import type { Assignment, Command, SyntaxNode } from './syntax.ts';
import { ANY } from './unknown.ts';
import { expandText, expandWord, runSubstitutions } from './words.ts';

function assign(at: At, { name, value, append, index }: Assignment): void {
  const values =
    value.type === 'Word' ? [expandText(at, value)] : value.elements.flatMap((word) => expandWord(at, word));
  const before = append ? (valuesOf(at, name) ?? []) : [];
  const after = value.type === 'Word' ? [...before.slice(0, 1), ...values].join('') : [...before, ...values];
  if (index) runSubstitutions(at, index);
  at.state = withVariable(at.state, name, index ? ANY : after);
}

function callFunction(at: At, body: SyntaxNode, [name, ...args]: readonly string[]): State[] {
  const outer = at.state;
  const inner = through({ ...at, loops: 0, canReturn: true }, `function ${name}`);
  if (!inner) return unknownOutcome(at);
  inner.state = { ...outer, args: [...outer.args.slice(0, 1), ...args], locals: [] };
  return at.shell.runNode(body, inner).map((end) => ({
    ...restored(end, outer, end.locals),
    args: outer.args,
    locals: outer.locals,
    leaving: end.leaving === 'exit' ? 'exit' : undefined,
  }));
}

function invoke(at: At, words: readonly string[]): State[] {
  const [name = '', ...args] = words;
  const body = at.state.functions.get(name);
  if (body) return callFunction(at, body, words);
  const alias = at.state.variables.get(`alias ${name}`)?.[0];
  const step = `alias ${name}`;
  if (alias === undefined || at.via.includes(step)) return at.shell.runWords(words, at);
  return runText({ ...at, via: [...at.via, step] }, [alias, ...args.map(quoted)].join(' '));
}

/** Runs a simple command: assignments, a name with its arguments, and redirections. */
export function runCommand({ name, args, prefix, redirects }: Command, outer: At): State[] {
  const at = { ...outer };
  const runsBefore = at.shell.effects.runs.length;
  const words = (name ? [name, ...args] : []).flatMap((word) => {
    if (word.type === 'Word') return expandWord(at, word);
    if (name?.value === 'alias' && word.value.type === 'Word') return [`${word.name}=${expandText(at, word.value)}`];
    // `local x=1`: the value is set here, and the builtin is left to mark the name.
    assign(at, word);
    return [word.name];
  });
  const before = at.state;
  const assignments = prefix.filter((item) => item.type === 'Assignment');
  const ends = withRedirections(at, redirects, (inner) => {
    for (const assignment of assignments) assign(inner, assignment);
    if (words.length > 0) return invoke(inner, words);
    // `$(< file)` prints the file.
    if (inner.input !== at.input) inner.output.push(inner.input.text);
    return [withStatus(inner.state, at.shell.effects.runs.length === runsBefore || undefined)];
  });
  const temporary = words.length > 0 ? assignments.map((assignment) => assignment.name) : [];
  return ends.map((end) => restored(end, before, temporary));
}
