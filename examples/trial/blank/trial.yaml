# What all fixtures in this folder share. No run sees the folder.
version: 1

# SETTINGS

# What the docs arm gets as its instruction file. State each fixture's rule.
conventions: |
  # Conventions

  - State the rule here, and name the helper to use.

# Beside none, docs, gate, lint-after and seed-free.
arms:
  # With the instruction files and hooks that you have committed.
  as-committed: { ownSetup: true }
