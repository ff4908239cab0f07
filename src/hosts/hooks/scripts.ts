import path from 'node:path';
import type { Hook } from '../../model/hook.ts';
import { type SimpleCommand, simpleCommandsOf } from '../../shell/simple-commands.ts';
import { RuleholdError } from '../../system/errors.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { peekText } from '../../system/text.ts';
import { uniqueBy } from '../../system/values.ts';
import type { Surroundings } from '../hook-support.ts';
import type { Host } from '../host.ts';

/** A file that a hook's command runs. */
export interface HookScript {
  /** Absolute. It may not exist. */
  file: string;
  /** The word of the command that names it, without quotes. */
  written: string;
  /** Undefined if it is missing or cannot be read. */
  text: string | undefined;
  /** The program that is given it. Absent if it is started itself, and so must be executable. */
  interpreter?: string;
  /** It is found only while the hook starts in the usual folder. */
  relative: boolean;
}

const INTERPRETER = /^(\.|source|(ba|z|da)?sh|python[\d.]*|node|tsx|ts-node|bun|deno|ruby|perl|php|pwsh)$/;
const PREFIX = /^(exec|env|command|time|nohup|npx|bunx|uv|uvx|poetry|pnpm|run|-.*|\w+=.*)$/s;
const INLINE_CODE = /^(-[a-z]*[cemp]|--eval|--print|-Command)$/;
const SCRIPT_NAME = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1)$/;

/** The simple commands of a hook. None if it is no command line, or one that cannot be read. */
export function commandsOf({ type, action, args }: Hook): SimpleCommand[] {
  if (type !== 'command') return [];
  if (args) return [{ words: [action, ...args], text: [action, ...args].join(' '), assignments: [], redirects: [] }];
  try {
    return simpleCommandsOf(action).commands;
  } catch (error) {
    if (error instanceof RuleholdError) return [];
    throw error;
  }
}

function scriptAmong(words: readonly string[]): Pick<HookScript, 'written' | 'interpreter'> | undefined {
  const start = words.findIndex((word) => !PREFIX.test(word));
  const [program, ...rest] = start === -1 ? [] : words.slice(start);
  if (program === undefined) return undefined;
  const interpreter = path.basename(program);
  if (!INTERPRETER.test(interpreter)) {
    const runner = words.slice(0, start).find((word) => /^(uv|poetry)$/.test(word));
    if (runner !== undefined && SCRIPT_NAME.test(program)) return { written: program, interpreter: runner };
    return program.includes('/') ? { written: program } : undefined;
  }
  const written = rest.find((word) => INLINE_CODE.test(word) || SCRIPT_NAME.test(word) || /^[$.~/].*\//.test(word));
  return written === undefined || written.startsWith('-') ? undefined : { written, interpreter };
}

/** Undefined if the word depends on anything that is known only when the hook runs. */
function expanded(word: string, machine: Machine, { variables }: Surroundings): string | undefined {
  const known = new Map(Object.entries({ HOME: machine.home, ...variables }));
  const text = word
    .replace(/\$\(git rev-parse --show-toplevel[^()]*\)/, () => projectRootOf(machine))
    .replace(
      /\$(?:(\w+)|\{(\w+)(?::?-[^{}]*)?\})/g,
      (whole, bare?: string, braced?: string) => known.get(bare ?? braced ?? '') ?? whole,
    );
  return /[$`*?%]/.test(text) ? undefined : text;
}

/** The script files that a hook's command names, with their text. For a plugin, its own file. Runs nothing. */
export function scriptsOf(host: Host, machine: Machine, hook: Hook): HookScript[] {
  if (hook.type === 'plugin' && hook.action === path.basename(hook.file)) {
    return [
      {
        file: hook.file,
        written: hook.action,
        text: peekText(machine.fs, hook.file),
        interpreter: host.id,
        relative: false,
      },
    ];
  }
  const surroundings = host.hooks.dialect.surroundingsOf(hook, machine);
  const scripts: HookScript[] = [];
  let folder: string | undefined = surroundings.cwd;
  let hasMoved = false;
  for (const { words } of commandsOf(hook)) {
    const named = words[0] === 'cd' ? { written: words[1] ?? '~' } : scriptAmong(words);
    const text = named && expanded(named.written, machine, surroundings);
    const isRelative = text !== undefined && !path.isAbsolute(text) && !text.startsWith('~');
    const file: string | undefined =
      text === undefined || (isRelative && !folder) ? undefined : resolvePath(machine, folder ?? '', text);
    if (words[0] === 'cd') [folder, hasMoved] = [file, hasMoved || !isRelative];
    else if (named && file)
      scripts.push({ ...named, file, text: peekText(machine.fs, file), relative: isRelative && !hasMoved });
  }
  return uniqueBy(scripts, ({ file }) => file);
}
