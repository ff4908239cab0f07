name: rulehold
description: Checks a repository's agent instructions, and holds a pull request to the base branch's controls.
inputs:
  check:
    description: Whether to run `rulehold check`.
    default: 'true'
  fail-on:
    description: The lowest severity that fails the job (error, warning or note).
    default: warning
  since:
    description: The revision for `rulehold enforce --since`, which must be fetched. Empty skips it.
    default: ${{ github.event.pull_request.base.sha }}
  directory:
    description: The repository's folder.
    default: .
runs:
  using: composite
  steps:
    - name: Build rulehold
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/set-up.mjs"
    # Inputs travel as variables, so that their text is never read as a command.
    - name: Check and enforce
      shell: bash
      env:
        CHECK: ${{ inputs.check }}
        FAIL_ON: ${{ inputs.fail-on }}
        SINCE: ${{ inputs.since }}
        DIRECTORY: ${{ inputs.directory }}
      run: |
        rulehold() { node "$GITHUB_ACTION_PATH/dist/rulehold.cjs" -C "$DIRECTORY" "$@" --format github; }
        status=0
        if [ "$CHECK" = true ]; then rulehold check --repo-only --fail-on "$FAIL_ON" || status=$?; fi
        if [ -n "$SINCE" ]; then rulehold enforce --since "$SINCE" || status=$?; fi
        exit "$status"
