import { measure } from '../measure.mjs';
import { peer } from '../peers.mjs';
import { BIN, monorepo, withPlace } from '../place.mjs';

const answered =
  (word) =>
  ({ status, stdout }) =>
    (status === 0 || status === 1) && stdout.includes(word);

export default async function* check() {
  const [ctxlint, claudelint] = [peer('@yawlabs/ctxlint'), peer('claude-code-lint')];
  const jobs = [
    { command: 'show', tool: 'rulehold', args: [BIN, 'show'], didTheJob: answered('CLAUDE.md') },
    {
      command: 'show --text',
      tool: 'rulehold',
      args: [BIN, 'show', '--host', 'claude', '--text'],
      didTheJob: answered('Package 0'),
    },
    { command: 'check', tool: 'rulehold', args: [BIN, 'check', '--format', 'json'], didTheJob: answered('"conflict"') },
    {
      command: 'check',
      tool: ctxlint.tool,
      args: [ctxlint.script, '--depth', '3', '--format', 'json'],
      didTheJob: answered('CLAUDE.md'),
    },
    {
      command: 'check',
      tool: claudelint.tool,
      args: [claudelint.script, 'check-all', '--no-cache', '--format', 'json'],
      didTheJob: answered('CLAUDE.md'),
    },
  ];
  const [{ command: _, ...show }] = jobs;
  yield await withPlace(monorepo(10, 20_000), (place) =>
    measure(place, { ...show, job: 'show: 10 in 20,000 files', runs: 9 }),
  );
  for (const scale of [1, 10]) {
    const size = `${(300 * scale).toLocaleString('en')} in ${(20_000 * scale).toLocaleString('en')} files`;
    yield* await withPlace(monorepo(300 * scale, 20_000 * scale), (place) =>
      jobs.map(({ command, ...job }) =>
        measure(place, { ...job, job: `${command}: ${size}`, runs: scale === 1 ? 9 : 3 }),
      ),
    );
  }
}
