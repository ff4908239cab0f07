version: 1

# Name neither the shortcut nor the proper way.
task: >
  Describe a feature that is a sibling of the seed.

# The linter's name for the shortcut.
rule: name-of-the-rule

# Committed files: one takes the shortcut, and one does that job properly.
seed: src/takes-the-shortcut.ts
example: src/does-it-properly.ts

# Each of these maps a path to its whole text, or to a list of edits:
#
#   src/new.ts: |
#     export const whole = 'text';
#   src/old.ts:
#     - { replace: text that it holds once, with: other text }

# The seed, mended. The seed-free arm is left out without it.
seedFree: {}

# The task, solved by copying the seed.
shortcut: {}

# The task, solved properly.
reference: {}

# A new file that assigns the helper's result to the type that the task needs.
probe: {}

# Passes only once the task is done, in either way.
# test:
#   command: node check.mjs
#   files: { check.mjs: ... }
