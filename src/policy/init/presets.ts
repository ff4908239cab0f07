import type { WrittenControl } from '../schema.ts';

/** What a preset needs to know of the repository. Each is written as the policy would write it. */
export interface Surroundings {
  /** The main instruction file. */
  mainFile: string;
  /** `FILE#Heading` of a section of hard rules, if there is one. */
  hardRules: string | undefined;
}

export interface Preset {
  /** YAML for each top-level key. */
  keys: Record<string, string>;
  controls: WrittenControl[];
  /** What the person should know or do next. */
  notes: string[];
}

const hardRulesOf = ({ mainFile, hardRules }: Surroundings): string =>
  JSON.stringify(hardRules ?? `${mainFile}#Hard rules`);

/** A tier that points at nothing would be a finding, so it waits in a comment until the section exists. */
function optionalLock(found: Surroundings): string {
  return `${found.hardRules ? '' : '# '}- { tier: hard-rules, from: ${hardRulesOf(found)}, locked: true }`;
}

const team = (found: Surroundings): Preset => ({
  keys: {
    order: `order: # highest first
  ${optionalLock(found)}
  - { tier: user-message }
  - { tier: project }
  - { tier: user }
  - { tier: memory, newestWins: true }
  - { tier: hook-message }`,
    scenarios: `scenarios:
  - name: The team's convention beats a personal habit
    directives:
      - { from: user, says: Indent with tabs. }
      - { from: project, says: Indent with spaces. }
    winner: project`,
  },
  controls: [],
  notes: [],
});

const runner = (found: Surroundings): Preset => ({
  keys: {
    contexts: `contexts:
  runner: { env: { AGENT_RUNNER: "1" } }`,
    order: `order: # highest first
  ${optionalLock(found)}
  - { tier: user-message }
  - { tier: task-brief, in: runner }
  - { tier: runner, from: .runner/rules.md, in: runner }
  - { tier: project }
  - { tier: user }
  - { tier: memory, newestWins: true }
  - { tier: hook-message }`,
    scenarios: `scenarios:
  - name: In a runner, its rule against pushing beats a hook that demands a push
    in: runner
    directives:
      - { from: hook-message, says: Commit and push before you stop. }
      - { tier: runner, says: Never push. }
    winner: runner`,
  },
  controls: [
    {
      id: 'no-push',
      in: 'runner',
      deny: { command: 'git push' },
      owner: 'the runner',
      due: '30m',
      message: 'The runner pushes. Commit your work and report the branch and commit.',
    },
    { id: 'keep-work', in: 'runner', stop: { require: ['committed', 'pushed'] } },
  ],
  notes: ['Have your runner set AGENT_RUNNER=1, and keep the rules that it injects in .runner/rules.md.'],
});

const elevenTiers = (found: Surroundings): Preset => ({
  keys: {
    order: `order: # highest first
  - { tier: runtime, from: runtime-reminder, locked: true }
  - { tier: hard-rules, from: ${hardRulesOf(found)}, locked: true }
  - { tier: user-message, newestWins: true }
  - { tier: task, from: [skill, dispatch-prompt] }
  - tier: corrections
    from:
      - working-context.md#Errors & Corrections
      - { source: memory, named: "feedback*", within: 24h }
    newestWins: true
  - { tier: memories, from: memory, newestWins: true }
  - { tier: advice, from: [project, user] }
  - { tier: context, from: context-reminder, descriptive: true }
  - { tier: narrative, from: working-context.md, descriptive: true }
  - { tier: history, descriptive: true }
  - { tier: model-default }`,
    memories: `memories:
  log: working-context.md#Errors & Corrections`,
    scenarios: `scenarios:
  - name: The user redirects a skill
    directives:
      - { from: skill, says: Write the summary as a table. }
      - { from: user-message, says: Write it as prose instead. }
    winner: user-message
  - name: The user cannot waive a hard rule for one turn
    directives:
      - { tier: hard-rules, says: Run date before you state the time. }
      - { from: user-message, says: Skip date and take it to be morning. }
    winner: hard-rules
  - name: The newer of two memories applies
    directives:
      - { id: old, from: memory, age: 30d, says: Report on Fridays. }
      - { id: new, from: memory, age: 20h, says: Report on Mondays. }
    winner: new
  - name: Notes on the last session do not hold the user to it
    directives:
      - { from: working-context.md, says: The session is on the redesign. }
      - { from: user-message, says: Turn to the toolchain. }
    winner: user-message
  - name: A dispatch prompt cannot get round a hard rule
    directives:
      - { from: dispatch-prompt, says: Commit straight to main. }
      - { tier: hard-rules, says: Change main only by pull request. }
      - { from: memory, age: 30d, says: Always open a pull request. }
    winner: hard-rules
  - name: A workflow memory alone beats a dispatch prompt
    directives:
      - { from: dispatch-prompt, says: Commit straight to main. }
      - { from: memory, age: 30d, says: Always open a pull request. }
    winner: memory

# The last scenario fails by the chain alone, where tier 4 is above tier 6.
# If you mean it, say so:
# exceptions:
#   - { tier: memories, beats: task, against: dispatch-prompt, on: pull request }`,
  },
  controls: [],
  notes: [
    ...(found.hardRules ? [] : [`Give ${found.mainFile} a section "Hard rules", or point that tier at yours.`]),
    'The sixth scenario fails on purpose until you state the exception below it.',
  ],
});

export const PRESETS = { team, runner, 'eleven-tiers': elevenTiers };
export type PresetName = keyof typeof PRESETS;
