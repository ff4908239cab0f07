// Code in another language is not followed. Only the plainest forms are seen, in code that the line itself holds:
// a call that starts a process or changes a file, with a literal string, or a variable set to one, for its first argument.
import { type Invocation, locate, overLines, type Program, type Programs, restOf } from '../context.ts';
import { readOptions } from '../options.ts';
import { runInChild, through } from '../scripts.ts';
import { ANY, isKnown } from '../unknown.ts';
import { editFile, inputText, removeFile, writeFile } from '../writing.ts';

/** So that a long literal that is used many times costs steps before it costs memory. */
const CHARACTERS_PER_STEP = 20;

const STRING = String.raw`(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'|\x60[^\x60\n]{0,500}\x60)`;
const STRINGS = String.raw`\[?\s{0,9}${STRING}(?:\s{0,9},\s{0,9}(?:mode ?= ?|\[)?\s{0,9}${STRING}){0,30}`;

const stringsIn = (text: string): string[] =>
  Array.from(text.matchAll(new RegExp(STRING, 'g')), ([one]) => one.slice(1, -1));

/** `code` with each variable that was last set to a literal, a list of them or a `Path` replaced by that. */
function withConstants({ shell }: Invocation, code: string): string {
  const value = String.raw`(?:pathlib\.)?Path\(${STRING}\)|\[${STRINGS},?\s{0,9}\]|${STRING}`;
  const token = new RegExp(String.raw`${STRING}|(?<![\w.])(\$?\w+)( ?=(?!=) ?(?:(${value})(?= ?(?:[;\n]|$)))?)?`, 'g');
  const known = new Map<string, string | undefined>();
  return code.replace(token, (whole, name?: string, assignment?: string, literal?: string) => {
    if (name === undefined) return whole;
    if (assignment !== undefined) known.set(name, literal);
    const text = assignment === undefined ? (known.get(name) ?? whole) : whole;
    shell.spend(text.length / CHARACTERS_PER_STEP);
    return text;
  });
}

/** The literal arguments of each call to one of `names`. A call that is itself inside a string does not count. */
function callsOf(code: string, names: string, after = ''): string[][] {
  const pattern = new RegExp(
    String.raw`\b(?:${names})\s?[( ]\s{0,9}(?:\$?\w{1,20}, ?)??(${STRINGS})${after}|${STRING}`,
    'g',
  );
  return Array.from(code.matchAll(pattern)).flatMap(([, found]) => (found === undefined ? [] : [stringsIn(found)]));
}

const SPAWNS = String.raw`system|popen|Popen|subprocess\.(?:run|call)|check_call|check_output|exec|execSync|execFileSync|spawn|spawnSync|shell_exec`;
const WRITES =
  'writeFile|writeFileSync|appendFile|appendFileSync|createWriteStream|truncateSync|file_put_contents|File\\.write';
const REMOVALS = String.raw`os\.remove|unlink|unlinkSync|rmSync|rmtree|File\.delete|rm_rf`;

function scan(outer: Invocation, written: string): undefined {
  const call = through(outer, `${outer.name} code`);
  if (!call) return undefined;
  // A path object stands for its name, except where its own methods are called.
  const code = withConstants(call, written).replace(
    new RegExp(String.raw`\b(?:pathlib\.)?Path\((${STRING})\)(?=[,)])`, 'g'),
    '$1',
  );
  for (const words of callsOf(code, SPAWNS)) {
    if (words.length > 1) call.shell.runWords(words, call);
    else if (isKnown(words.join(''))) runInChild({ ...call, settled: true }, words.join(''));
  }
  for (const [file = ''] of callsOf(code, WRITES)) writeFile(call, file);
  for (const [file = ''] of callsOf(code, 'Path', String.raw`\)\.(?:write_|unlink|touch|rename|open\(["'][wax])`))
    writeFile(call, file);
  for (const [file = ''] of callsOf(code, REMOVALS)) removeFile(call, file, { recursive: true });
  for (const [first = '', second = ''] of callsOf(code, 'open|openSync')) {
    if (first.startsWith('>')) writeFile(call, second || first.replace(/^>+ */, ''));
    else if (/^(?:[wax]|r.?\+)[bt+]?$/.test(second)) writeFile(call, first);
  }
  for (const [from = '', to = ''] of callsOf(code, String.raw`rename|renameSync|os\.replace|shutil\.move`)) {
    removeFile(call, from, { recursive: true });
    writeFile(call, to);
  }
  for (const [, to = ''] of callsOf(code, String.raw`copyFileSync|cpSync|shutil\.copy\w{0,4}`)) writeFile(call, to);
  return undefined;
}

/** The code in `inline`, or else on the standard input, or in a file that the line has just written. */
function codeOf(call: Invocation, inline: string[], script = '-'): string {
  if (inline.length > 0) return inline.join('\n');
  if (script === '-') return restOf(call.input)();
  const file = locate(call, script);
  return call.shell.files.isChanged(file) ? (call.shell.files.text(file) ?? '') : '';
}

const python: Program = (call) => {
  const { operands, value, values } = readOptions(call.args, { valued: 'c W X', ordered: true, attached: 'm' });
  if (value('m') === undefined) return scan(call, codeOf(call, values('c'), operands[0]));
  call.shell.runWords([value('m') || [], operands].flat(), call);
  return undefined;
};

const node: Program = (call) => {
  const { operands, value, values } = readOptions(call.args, {
    valued: 'e eval p print r require import run',
    ordered: true,
  });
  const script = value('run');
  if (script !== undefined) return call.shell.runWords(['npm', 'run', '--ignore-scripts', script], call);
  return scan(call, codeOf(call, values('e eval p print'), operands[0]));
};

const perlOrRuby: Program = (call) => {
  const { operands, has, values } = readOptions(call.args, { valued: 'e E r', attached: 'iFIMm', ordered: true });
  const inline = values(call.name === 'php' ? 'r' : 'e E');
  if (has('i')) for (const file of operands.slice(inline.length > 0 ? 0 : 1)) editFile(call, file);
  const asCalls = codeOf(call, inline, operands[0])
    .replace(/`([^`'\n]{1,500})`/g, "system('$1')")
    .replace(/\bqw\(([^()'\n]{1,500})\)/g, "'$1'");
  return scan(call, asCalls);
};

const awk: Program = (call) => {
  const { operands, has, value, values } = readOptions(call.args, { valued: 'F v f i include', ordered: true });
  const settings = values('v').map((setting) => setting.replace(/=(.*)/s, '="$1";'));
  const code = has('f') ? '' : withConstants(call, settings.join('') + (operands.shift() ?? ''));
  if (values('i include').includes('inplace')) for (const file of operands) editFile(call, file);
  for (const [, sign, text = ''] of code.matchAll(/\bprint[^;{}\n]{0,200}?(>|\|) ?"([^"\n]{1,500})"/g)) {
    if (sign === '>') writeFile(call, text);
    else runInChild(call, text);
  }
  const field = /^\s*\{\s*print \$(\d|NF);?\s*\}\s*$/.exec(code)?.[1];
  if (field === undefined || (value('F') ?? '').length > 1) return scan(call, code);
  const fieldOf = (line: string) => {
    const fields = [line, ...line.trim().split(value('F') ?? /\s+/)];
    return isKnown(line) ? (fields.at(field === 'NF' ? -1 : Number(field)) ?? '') : ANY;
  };
  return overLines(inputText(call, operands), (lines) => lines.map(fieldOf));
};

export const INTERPRETERS: Programs = {
  'python py': python,
  'node nodejs': node,
  'perl ruby php': perlOrRuby,
  'awk gawk mawk': awk,
};
