import { hostById } from '../../src/hosts/registry.ts';
import { testRecordedCases } from '../support/loading-cases.ts';

for (const id of ['codex', 'gemini', 'copilot', 'opencode']) {
  testRecordedCases(hostById(id).loader, id);
  testRecordedCases(hostById(id).loader, `${id}-more`);
}
