import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { gated } from '../support/gate.ts';

const STATE = 'home/.local/state/rulehold';
const NEWER = '{ "version": 2 }\n';
const REFUSAL = /(has format|is version) 2, and this rulehold reads (format|version) 1\. Upgrade rulehold\./;

async function expectRefusal(box, name, command) {
  box.write({ [name]: NEWER });
  const { stdout, stderr } = await box.run(command.split(' '));
  expect(`${stdout} ${stderr}`.replace(/\s+/g, ' ')).toMatch(REFUSAL);
  expect(box.read(name)).toBe(NEWER);
}

test.for([
  ['repo/rulehold.yaml', 'init --yes'],
  ['repo/.rulehold-baseline.json', 'check'],
  ['repo/.rulehold-baseline.json', 'check --update-baseline --yes'],
  ['repo/trials/trial.yaml', 'trial validate'],
  ['repo/records/plan.json', 'probe report records'],
  [`${STATE}/installs.json`, 'install --host claude --yes'],
  [`${STATE}/trust.json`, 'trust --yes'],
  [`${STATE}/ledger.jsonl`, 'audit --offline'],
  [`${STATE}/log/decisions.jsonl`, 'ui --out page.html'],
])('a newer %s is refused by %s, and kept', ([name, command]) => expectRefusal(gated(), name, command));

test('a newer undo record is refused, and kept', async () => {
  const box = gated({ 'repo/CLAUDE.md': '- Use tabs.\n- Be brief.\n', 'repo/web/a.ts': '' });
  await box.run(['move', 'CLAUDE.md:1', '--to', 'web', '--yes']);
  const [name] = fs.readdirSync(box.at(`${STATE}/moves`));
  await expectRefusal(box, path.join(STATE, 'moves', name), 'move --undo --yes');
});
