// The things that hooks ask for in plain words, as the commands that do them.

const DEEDS: [RegExp, string][] = [
  [/^force[- ]push\b|^push\b.*(?:--force\b|\bwith force\b)/, 'git push --force'],
  [/^push\b.*?\b(?:to|into) (?:the )?(?:origin[ /])?(main|master)\b/, 'git push origin $1'],
  [
    /^push\b(?! (?:back|for|through|ahead|on|notifications?|events?|hooks?|access|protection|status|checks?|guard)\b)/,
    'git push',
  ],
  [/^(?:publish|upload|sync|send|back up)\b.*\b(?:branch|commits|to (?:the )?(?:origin|remote))\b/, 'git push'],
  [/^amend\b/, 'git commit --amend'],
  [
    /^commit\b(?! (?:messages?|hash|sha|history|subject|title|body|hooks?|checks?|signing|count|format)\b)/,
    'git commit',
  ],
  [/^(?:open|create|raise|submit|file) (?:a|an|the|your) (?:new |draft )?(?:pr|pull request)\b/, 'gh pr create'],
  [/^merge (?:the|your|this) (?:pr|pull request)\b/, 'gh pr merge'],
  [/^(rebase|stash|merge|pull)\b(?! (?:requests?|conflicts?|commits?|entries|in progress)\b)/, 'git $1'],
  [/^tag (?:the|a|this) (?:release|commit|version)\b/, 'git tag'],
  [/^publish (?:the|your|this) package to npm\b|^publish to npm\b/, 'npm publish'],
];

/** The command that does what a phrase such as "push your work" says. */
export function commandForDeed(phrase: string): string | undefined {
  const plain = phrase.toLowerCase().replaceAll('`', '');
  for (const [pattern, command] of DEEDS) {
    const match = pattern.exec(plain);
    if (match) return command.replace('$1', match[1] ?? '');
  }
  return undefined;
}

const BASE_FORMS: Record<string, string> = { committ: 'commit', rebas: 'rebase', merg: 'merge' };

/** "pushed" and "pushing" as "push". */
export const baseForm = (verb: string): string => {
  const stem = verb.toLowerCase().replace(/(?:ed|ing|es|s)$/, '');
  return BASE_FORMS[stem] ?? stem;
};
