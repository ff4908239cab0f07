// The manual's commands, policies and links must be real.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildProgram, withDefaultCommand } from '../src/cli/program.ts';
import { loadPolicy } from '../src/policy/load.ts';
import { blocksOf, PROJECT } from './support/manual.ts';
import { scratch } from './support/scratch.ts';

const pages = [
  'README.md',
  ...fs.readdirSync(path.join(PROJECT, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
]
  .filter((name) => name.endsWith('.md') && !name.startsWith('docs/checks/'))
  .map((name) => ({ name, text: fs.readFileSync(path.join(PROJECT, name), 'utf8') }));

/** The arguments of the rulehold command on a line of shell, if it has one. */
function argumentsOn(line) {
  const words = line.match(/'[^']*'|"[^"]*"|\S+/g) ?? [];
  const start = words.findIndex(
    (word, index) => word === 'rulehold' && (index === 0 || /^(\||&&|sudo|\$|\w+=.*)$/.test(words[index - 1])),
  );
  if (start === -1) return undefined;
  const end = words.findIndex((word, index) => index > start && /^(#|\||&|;|\d?>|<)/.test(word));
  return words.slice(start + 1, end === -1 ? undefined : end).map((word) => word.replace(/^(['"])([^]*)\1$/, '$2'));
}

/** Parses a command line as the CLI would, and does none of its work. */
async function isAccepted(args) {
  const quiet = { writeOut: () => undefined, writeErr: () => undefined };
  const program = buildProgram(
    (root) => root.exitOverride().configureOutput(quiet),
    async () => undefined,
  );
  return program.parseAsync(withDefaultCommand(args), { from: 'user' }).then(
    () => true,
    (error) => error.exitCode === 0 || error.message,
  );
}

describe.each(pages)('$name', ({ name, text }) => {
  const commands = blocksOf(text, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', ' ').split('\n'))
    .filter(argumentsOn);
  test.for(commands)('accepts: %s', async (line) => {
    expect(await isAccepted(argumentsOn(line))).toBe(true);
  });

  const transcripts = blocksOf(text, 'console')
    .flatMap((block) => block.split(/^(?=\$ )/m))
    .filter((part) => /^\$ rulehold .*--example/.test(part));
  test.for(transcripts.map((part) => part.trimEnd().split('\n')))(
    'prints what it shows: %s',
    async ([command, ...shown]) => {
      const { stdout } = await scratch().run(argumentsOn(command));
      // A line with only "…" stands for lines left out.
      for (const excerpt of shown.join('\n').split(/^…$/m)) expect(stdout).toContain(excerpt.trim());
    },
  );

  test.for(
    blocksOf(text, 'yaml').filter(
      (block) => /^version: 1/m.test(block) && /^(controls|order|contexts|checks):/m.test(block),
    ),
  )('loads policy %#', (policy) => {
    expect(loadPolicy(scratch({ 'repo/rulehold.yaml': policy }).machine).files).toHaveLength(1);
  });

  test('links to files that exist', () => {
    const prose = text.replace(/^```[^]*?^```|`[^`\n]*`/gm, '');
    const targets = Array.from(prose.matchAll(/\]\((?!https?:)([^)#]+)/g), ([, target]) =>
      path.join(PROJECT, path.dirname(name), target),
    );
    expect(targets.filter((target) => !fs.existsSync(target))).toEqual([]);
  });
});

function commandsBelow(command) {
  return command
    .createHelp()
    .visibleCommands(command)
    .filter((child) => child.name() !== 'help')
    .flatMap((child) => [child, ...commandsBelow(child)]);
}

test.for(
  commandsBelow(
    buildProgram(
      () => undefined,
      async () => undefined,
    ),
  ).map((command) => [command.name(), command]),
)('the help of %s gives examples that are accepted', async ([, command]) => {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  const examples = help.split('Examples:')[1].split('\n').filter(argumentsOn);
  expect(examples).not.toEqual([]);
  for (const line of examples) expect(await isAccepted(argumentsOn(line)), line).toBe(true);
});
