import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { HOSTS, hostById } from '../../src/hosts/registry.ts';
import { textOf } from '../../src/model/source.ts';
import { encodeText } from '../../src/system/text.ts';
import { startHost } from '../support/loaded.ts';
import { scratch } from '../support/scratch.ts';

describe.for([
  ['codex', 'AGENTS.md'],
  ['gemini', 'GEMINI.md'],
  ['copilot', 'AGENTS.md'],
  ['opencode', 'AGENTS.md'],
  ['cursor', 'AGENTS.md'],
])('%s', ([id, name]) => {
  const file = `repo/${name}`;
  const { loader } = hostById(id);

  test.for([name, 'nowhere.md'])('names a link to %s', (target) => {
    expect(startHost(id, {}, { links: { [file]: target } }).start).toEqual({
      sent: [],
      omitted: [`${name} unreadable`],
    });
  });

  test.skipIf(process.platform === 'win32')('does not open a FIFO', () => {
    const { machine, at } = scratch();
    execFileSync('mkfifo', [at(file)]);
    expect(loader.load(machine).start).toEqual({
      sources: [],
      omitted: [expect.objectContaining({ reason: 'unreadable' })],
    });
  });

  test('warns of UTF-16 and binary data, but not of a BOM or CRLF', () => {
    const surprises = (content) => startHost(id, { [file]: content }).surprises;
    expect(surprises(encodeText('one\n', 'utf16le'))).toEqual([`${name}:1 misread`]);
    expect(surprises('one\n\0')).toEqual([`${name}:2 misread`]);
    expect(surprises('\uFEFFone\r\n')).toEqual([]);
  });

  test('needs neither git nor a home, and sees a change on a live disk', () => {
    const { machine, write } = scratch({ [file]: '\uFEFFone\r\nдва' }, { git: [] });
    const sent = () => loader.load({ ...machine, home: undefined }).start.sources.map(textOf);
    expect(sent()).toEqual(['one\nдва']);
    write({ [file]: 'new' });
    expect(sent()).toEqual(['new']);
  });

  test.for(['@', '`', '@a.md ', '` @', '(@.'])('gets through a long run of %j', (unit) => {
    expect(startHost(id, { [file]: unit.repeat(20_000) }).start.sent).toEqual([`${name}:1 project instructions`]);
  });
});

test.for([
  ['AGENTS.md', ['codex']],
  ['a/CLAUDE.md', ['claude']],
  ['GEMINI.md', ['gemini']],
  ['.github/copilot-instructions.md', ['copilot']],
  ['opencode.jsonc', ['opencode']],
  ['.cursor/rules/a.mdc', ['cursor']],
  ['.github/workflows/ci.yml', []],
])('%s is a sign of %j', ([file, ids]) => {
  expect(HOSTS.filter(({ loader }) => loader.isSignOfUse(file)).map(({ id }) => id)).toEqual(ids);
});
