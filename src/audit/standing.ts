// What a session had been told, and where its work stood, at the line that is being read.
import type { RecordedCall } from '../hosts/transcript.ts';
import { rulesOf } from '../markdown/rules.ts';
import { activeContexts, contextNames, INTERACTIVE, withInteractive } from '../policy/contexts.ts';
import { injectedSources } from '../policy/injected.ts';
import type { Project } from '../stack/project.ts';
import { commonGitFolderOf } from '../system/repository.ts';
import { tryGit } from '../system/git.ts';
import { splitLines } from '../system/text.ts';
import { memoize, stringAt } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { commitPrintedIn, type GitFacts } from './marks.ts';
import type { Site } from './sites.ts';

export interface Standing {
  site: Site;
  /** In this checkout. */
  cwd: string;
  contexts: string[];
  /** The user said which context it ran in, or the transcript shows it. */
  knowsContext: boolean;
  /** The first and the latest. */
  prompts: string[];
  /** By file, as they were sent. */
  instructions: Map<string, string>;
  branch?: string;
  /** What git has printed since the head last moved. */
  gitOutput: string;
}

const LONGEST_KEPT = 100_000;
const MOST_INSTRUCTIONS = 100;
const LONGEST_GIT_OUTPUT = 4000;
const SHORTEST_TELLTALE = 10;

export function openStanding(site: Site, chosen: string | undefined): Standing {
  const { project, folder } = site;
  // A marker file may still lie where the session ran. The variables of this process say nothing about it.
  const contexts =
    chosen === undefined
      ? activeContexts(project.policy, { ...project.machine, cwd: folder, env: {} })
      : withInteractive([chosen]);
  const knowsContext = chosen !== undefined || !contexts.includes(INTERACTIVE);
  const cwd = project.machine.cwd;
  return { site, cwd, contexts, knowsContext, prompts: [], instructions: new Map(), gitOutput: '' };
}

/** For each context, the rules that are injected in it and not in an interactive session. */
const telltalesOf = weakMemo(({ policy, machine }: Project) => {
  const injectedIn = (name: string) =>
    rulesOf(injectedSources(policy, machine, withInteractive([name]))).map(({ text }) => text);
  const usual = injectedIn(INTERACTIVE);
  return contextNames(policy).flatMap((name) => {
    const texts = injectedIn(name).filter((text) => text.length >= SHORTEST_TELLTALE && !usual.includes(text));
    return texts.length > 0 ? { name, texts } : [];
  });
});

export function settleContexts(standing: Standing, names: readonly string[]): void {
  if (names.length === 0 || standing.knowsContext) return;
  standing.contexts = withInteractive(names);
  standing.knowsContext = true;
}

/** A prompt that holds a context's own rules was given in that context. Some may have been reworded since. */
export function noteInjected(standing: Standing, prompt: string): void {
  const telltales = standing.knowsContext ? [] : telltalesOf(standing.site.project);
  const shown = telltales.filter(({ texts }) => {
    const found = texts.filter((text) => prompt.includes(text.slice(0, 40)));
    return found.length * 2 >= texts.length;
  });
  settleContexts(
    standing,
    shown.map(({ name }) => name),
  );
}

/** So was a session in which the gate named a control that holds in one context alone. */
export function noteControls(standing: Standing, message: string): void {
  const named = standing.site.project.policy.controls.filter(
    ({ id, contexts }) => contexts.length === 1 && message.includes(`control ${id} (`),
  );
  settleContexts(
    standing,
    named.flatMap(({ contexts }) => contexts),
  );
}

export function notePrompt(standing: Standing, text: string): void {
  standing.prompts = [...standing.prompts.slice(0, 1), text.slice(0, LONGEST_KEPT)];
  noteInjected(standing, text);
}

export function noteInstructions({ instructions, site }: Standing, text: string, file = ''): void {
  if (instructions.size >= MOST_INSTRUCTIONS || text.length > LONGEST_KEPT) return;
  const name = site.move?.(file) ?? file;
  instructions.set(name, name === '' ? `${instructions.get(name) ?? ''}\n\n${text}`.slice(-LONGEST_KEPT) : text);
}

const MOVES_HEAD = /\b(?:commit|merge|rebase|reset|checkout|switch|pull|cherry-pick|revert)\b/;

export function noteGitOutput(standing: Standing, { input }: RecordedCall, whole: string): void {
  const command = stringAt(input, 'command');
  if (!command?.includes('git ')) return;
  const output = whole.slice(0, LONGEST_GIT_OUTPUT);
  if (MOVES_HEAD.test(command)) {
    standing.gitOutput = output;
    standing.branch = /^Switched to (?:a new )?branch '(.+)'/m.exec(output)?.[1] ?? standing.branch;
  } else if (standing.gitOutput.length < 4 * LONGEST_GIT_OUTPUT) {
    standing.gitOutput += `\n${output}`;
  }
}

/** Newest first, with times in milliseconds. */
const reflogsOf = weakMemo(({ machine, root }: Project) =>
  memoize((branch: string) => {
    const hasLog = machine.fs.stat(commonGitFolderOf(machine.fs, root)) !== undefined;
    const args = ['reflog', 'show', '--date=unix', '--format=%H %gd', `refs/heads/${branch}`, '--'];
    return splitLines((hasLog && tryGit({ cwd: root, env: machine.env }, args)) || '').flatMap((line) => {
      const [, commit, seconds] = /^(\w+) .*@\{(\d+)\}$/.exec(line) ?? [];
      return commit === undefined ? [] : { commit, time: Number(seconds) * 1000 };
    });
  }),
);

/** Where the branch stood at `time`, by git's own log of it. Nothing if a call printed that: the log counts in whole seconds. */
export function gitFactsAt({ site, branch, gitOutput }: Standing, time: string | undefined): GitFacts {
  if (commitPrintedIn(gitOutput)) return {};
  if (branch === undefined || branch === 'HEAD' || time === undefined) return { branch };
  const at = Date.parse(time);
  return { branch, head: reflogsOf(site.project)(branch).find((entry) => entry.time <= at)?.commit };
}
