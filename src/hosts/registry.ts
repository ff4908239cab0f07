import { RuleholdError } from '../system/errors.ts';
import { didYouMean } from '../system/suggest.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor/index.ts';
import { gemini } from './gemini/index.ts';
import type { Host } from './host.ts';
import { opencode } from './opencode/index.ts';

/** The first is the default where nothing shows which host is in use. */
export const HOSTS: readonly [Host, ...Host[]] = [claude, codex, gemini, copilot, opencode, cursor];

export function hostById(id: string): Host {
  const host = HOSTS.find((candidate) => candidate.id === id);
  if (host) return host;
  const ids = HOSTS.map((known) => known.id);
  throw new RuleholdError(`There is no host "${id}".`, { remedy: didYouMean(id, ids) });
}
