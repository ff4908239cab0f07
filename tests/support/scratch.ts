import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { main } from '../../src/cli/main.ts';
import { openMachine } from '../../src/system/machine.ts';

export const BIN = path.resolve(import.meta.dirname, '../../dist/rulehold.cjs');

const GIT_IDENTITY = {
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** Expands `{{ROOT}}`, `{{SLUG:folder}}` and `{{REPEAT:count:unit}}`. */
function expand(text, root) {
  return text.replace(/\{\{(?:ROOT|SLUG:([^}]*)|REPEAT:(\d+):([^}]*))\}\}/g, (_, folder, count, unit) => {
    if (count !== undefined) return unit.repeat(Number(count));
    return folder === undefined ? root : path.join(root, folder).replace(/[^A-Za-z0-9]/g, '-');
  });
}

function bytesOf(content, root) {
  if (typeof content === 'string') return expand(content, root);
  return Buffer.isBuffer(content) ? content : Buffer.from(content.base64, 'base64');
}

/**
 * A machine in a temporary folder that is removed after the test. Paths start with `repo/`, `home/` or `etc/`.
 * Options, as in the recorded cases: `links`, `git` (folders to initialise), `gitSteps`, `cwd` and `env`.
 */
export function scratch(files = {}, options = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rulehold-test-')));
  (options.cleanUpWith ?? onTestFinished)(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));

  const at = (name) => path.join(root, expand(name, root));
  const prepared = (name) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    return at(name);
  };
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      fs.writeFileSync(prepared(name), bytesOf(content, root), { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
    }
  };
  const cwd = at(options.cwd ?? 'repo');
  const baseEnv = { PATH: process.env.PATH, HOME: at('home'), USERPROFILE: at('home'), ...GIT_IDENTITY };
  const ownEnv = Object.entries(options.env ?? {}).map(([name, value]) => [name, value && expand(value, root)]);
  const env = { ...baseEnv, RULEHOLD_SYSTEM_ROOT: root, ...Object.fromEntries(ownEnv) };
  const gitIn = (folder, args) =>
    execFileSync('git', args, { cwd: folder, env: baseEnv, encoding: 'utf8', stdio: 'pipe' });

  for (const folder of [cwd, at('home'), at('etc')]) fs.mkdirSync(folder, { recursive: true });
  write(files);
  for (const [name, target] of Object.entries(options.links ?? {}))
    fs.symlinkSync(expand(target, root), prepared(name));
  for (const folder of options.git ?? ['repo']) gitIn(root, ['init', '-q', '-b', 'main', '--template=', folder]);
  for (const step of options.gitSteps ?? [])
    gitIn(
      root,
      step.map((word) => expand(word, root)),
    );

  /** Runs a command line in this process. `answer` is what a person types at a prompt. */
  const run = async (args, { input = '', answer, env: moreEnv } = {}) => {
    const result = { status: 0, stdout: '', stderr: '' };
    const streams = {
      out: (text) => (result.stdout += text),
      err: (text) => (result.stderr += text),
      readInput: async () => Buffer.from(input),
      ask: answer === undefined ? undefined : async () => answer,
    };
    result.status = await main({ args, cwd, env: { ...env, ...moreEnv }, streams });
    return result;
  };

  return {
    root,
    cwd,
    env,
    at,
    write,
    run,
    machine: openMachine(cwd, env),
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    exists: (name) => fs.existsSync(at(name)),
    git: (...args) => gitIn(at('repo'), args).trim(),
    /** The report of a command that ran, with or without findings. */
    json: async (args, runOptions) => {
      const { status, stdout, stderr } = await run([...args, '--format', 'json'], runOptions);
      if (status > 1) throw new Error(`rulehold ${args.join(' ')} exited ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** Runs the built program as a process of its own. */
    spawn: (args, { input, env: moreEnv } = {}) =>
      spawnSync(process.execPath, [BIN, ...args], { cwd, input, env: { ...env, ...moreEnv }, encoding: 'utf8' }),
  };
}
