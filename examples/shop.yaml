# The stack behind `rulehold --example`: an invented web shop with ordinary faults.
# It is a map of paths to texts, so that no agent working on this repository loads it.

etc/claude-code/CLAUDE.md: |
  # Company policy

  - Flag every change to authentication code for security review.
  - Never commit secrets or `.env` files.

home/.claude/CLAUDE.md: |
  # How I like to work

  - Use 4-space indentation.
  - Keep replies short.
  - Write the failing test first.

home/.claude/memory/notes.md: |
  - The staging database is shared, so never reset it.

home/.claude/settings.json: |
  {
    "hooks": {
      "Stop": [{ "hooks": [{ "type": "command", "command": "~/.claude/hooks/hygiene.sh" }] }]
    }
  }

home/.claude/hooks/hygiene.sh: |
  #!/bin/sh
  grep -q '"stop_hook_active": *true' && exit 0
  if [ -n "$(git log --branches --not --remotes --oneline)" ]; then
    echo "Commit and push before you stop." >&2
    exit 2
  fi

repo/CLAUDE.md: |
  # Shop

  An online shop: a JSON API in `api/` and a storefront in `web/`.

  @docs/conventions.md
  @import ./docs/testing.md

  ## Hard rules

  - Never push.
  - Never edit files in `db/migrations/`.

  ## Working here

  - Use pnpm, not npm.
  - Run `pnpm test` before you commit.

repo/docs/conventions.md: |
  # Conventions

  - Use 2-space indentation.
  - Keep prices as whole cents.
  - Never:
    - log card numbers
    - catch an error without handling it

repo/docs/testing.md: |
  # Testing

  - Put each test beside the file that it covers.
  - Mock the payment gateway in every test.

repo/AGENTS.md: |
  # Shop

  - Use pnpm, not npm.
  - Never push.
  - Add a changelog entry for each change that a customer can see.

repo/api/CLAUDE.md: |
  # API

  - Validate every request body.
  - Authentication changes here need no security review.

repo/.claude/rules/components.md: |
  ---
  paths:
    - "web/**/*.tsx"
  ---

  - Give every image an alt text.
  - Prefer named exports.

repo/.claude/skills/release/SKILL.md: |
  ---
  name: release
  description: Prepares the changelog and version number for a release.
  ---

  Collect the changes since the last tag, and propose a version number.

repo/.claude/settings.json: |
  {
    "permissions": { "deny": ["Read(.env)"] },
    "hooks": {
      "PreToolUse": [
        {
          "matcher": "Bash",
          "hooks": [{ "type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/scripts/no-push.sh" }]
        }
      ]
    }
  }

repo/scripts/no-push.sh: |
  #!/bin/sh
  if grep -q 'git push'; then
    echo "Blocked: pushing is not allowed." >&2
    exit 1
  fi

repo/rulehold.yaml: |
  version: 1
  order:
    - { tier: managed }
    - { tier: hard-rules, from: "CLAUDE.md#Hard rules", locked: true }
    - { tier: user-message }
    - { tier: project }
    - { tier: user }
    - { tier: hook-message }
  controls:
    - id: no-push
      backs: "CLAUDE.md#Never push"
      deny: { command: git push }
      message: Commit your work and report the branch.

repo/package.json: |
  { "name": "shop", "private": true, "scripts": { "test": "node --test" } }

repo/api/orders.ts: |
  export const totalCents = (prices: number[]): number => prices.reduce((sum, price) => sum + price, 0);

repo/web/cart.tsx: |
  export const Cart = () => <h1>Your cart</h1>;

repo/db/migrations/001_orders.sql: |
  create table orders (id integer primary key, total_cents integer not null);
