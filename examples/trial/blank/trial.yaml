# What all fixtures in this folder share. No run sees the folder.
version: 1

# SETTINGS

# The instruction file of the docs arm, which is left out without it.
# conventions: |
#   - State each fixture's rule here, and name the helper to use.

# Beside none, docs, gate, lint-after and seed-free.
arms:
  # With the instruction files and hooks that you have committed.
  as-committed: { ownSetup: true }
