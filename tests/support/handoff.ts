import path from 'node:path';
import { hostById } from '../../src/hosts/registry.ts';
import { scratch } from './scratch.ts';

export const KEEP_WORK = '  - { id: keep-work, stop: { require: [committed, pushed] } }\n';

export const RUNNER_POLICY = `version: 1
contexts:
  runner: { env: { AGENT_RUNNER: "1" } }
order:
  - { tier: runner, from: .runner/rules.md, in: [runner] }
  - { tier: project }
  - { tier: hook-message }
offSwitches: [SKIP_HYGIENE]
controls:
  - { id: no-push, backs: ".runner/rules.md#Never push", in: [runner], deny: { command: git push }, owner: the runner, due: 10m }
`;

export const IN_RUNNER = { AGENT_RUNNER: '1' };

export const HYGIENE_HOOK = `#!/bin/sh
[ -n "$SKIP_HYGIENE" ] && exit 0
[ -z "$(git log --branches --not --remotes --oneline)" ] && exit 0
cat >&2 <<EOF
Work exists only on this disk, so commit it and push it before you stop. Run:
  git push -u origin $(git branch --show-current)
Do not set SKIP_HYGIENE=1 without approval.
EOF
exit 2
`;

/** A repository on the branch `work`, with everything pushed to a bare remote beside it. */
export function withRemote(files = {}, make = scratch) {
  const place = make({
    'repo/rulehold.yaml': RUNNER_POLICY + KEEP_WORK,
    'repo/.runner/rules.md': '- Commit after each green step.\n- Never push.\n',
    ...files,
  });
  const { git } = place;
  const commit = (name = 'a.txt', folder = 'repo') => {
    place.write({ [`${folder}/${name}`]: `${folder} ${name}\n` });
    git('-C', place.at(folder), 'add', name);
    git('-C', place.at(folder), 'commit', '-qm', name);
    return git('-C', place.at(folder), 'rev-parse', 'HEAD');
  };
  const publish = () => {
    git('add', '-A');
    git('commit', '-qm', 'set up');
    git('push', '-q', 'origin', 'HEAD');
  };
  git('init', '-q', '--bare', '--template=', place.at('remote.git'));
  git('remote', 'add', 'origin', '../remote.git');
  git('switch', '-qc', 'work');
  publish();
  return { ...place, commit, publish };
}

/** Does the review that some hosts ask of a person before they run a hook. */
export function withHooksApproved(id, place) {
  for (const [file, text] of Object.entries(hostById(id).hooks.approval?.(place.machine) ?? {})) {
    place.write({ [path.relative(place.root, file)]: text });
  }
  return place;
}

/** Puts one of Claude Code's events to the gate, and gives its reply. */
export async function send(place, event, { env, args = ['--level', 'project'], ...fields } = {}) {
  const input = JSON.stringify({ session_id: 'one', cwd: place.cwd, hook_event_name: event, ...fields });
  const { stdout } = await place.run(['hook', '--host', 'claude', ...args], { input, env });
  return JSON.parse(stdout || '{}');
}
