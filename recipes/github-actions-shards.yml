# Spreads a probe over four machines, then adds the shards up.
#
# For a trial, install the project's packages in each shard, put `trial run` in place of `probe`, and replace the last
# three steps with: rulehold trial report "$RUNNER_TEMP/shards" --format markdown >> "$GITHUB_STEP_SUMMARY"
#
# Copy it to .github/workflows/. Set the secret ANTHROPIC_API_KEY, and the variable RULEHOLD_GIT to the address of
# rulehold's git repository, such as git+https://example.com/rulehold.git#COMMIT.
name: probe
on: workflow_dispatch

permissions:
  contents: read

env:
  RULEHOLD_GIT: ${{ vars.RULEHOLD_GIT }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      # The agent runs commands here, so it is left no token to push with.
      - uses: actions/checkout@v4
        with: { persist-credentials: false }
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - name: Install rulehold and the agent
        working-directory: ${{ runner.temp }}
        run: npm install --global "./$(npm pack --silent "$RULEHOLD_GIT" | tail -n 1)" @anthropic-ai/claude-code@2.1.358
      # With these, "Re-run failed jobs" makes only the runs that are missing.
      - name: Fetch the records of an earlier attempt
        if: github.run_attempt > 1
        continue-on-error: true
        uses: actions/download-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/records
      # The cap holds for each shard: four of them may spend $20.
      - name: Make this shard's runs
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: rulehold probe --host claude --runs 60 --max-cost 5 --shard "$SHARD" --out "$RUNNER_TEMP/records" --yes
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/records
          overwrite: true

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - name: Install rulehold
        working-directory: ${{ runner.temp }}
        run: npm install --global "./$(npm pack --silent "$RULEHOLD_GIT" | tail -n 1)"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}/shards
      - run: rulehold probe report "$RUNNER_TEMP/shards" --yes
      - run: cat docs/agent-precedence.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: agent-precedence
          path: docs/agent-precedence.md
          overwrite: true
