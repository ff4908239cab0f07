- id: rulehold-check
  name: rulehold check
  description: Finds agent instructions that clash, never load, or cannot be enforced.
  entry: rulehold check --repo-only
  language: node
  pass_filenames: false
  always_run: true
- id: rulehold-enforce
  name: rulehold enforce
  description: Holds the staged changes to the controls in rulehold.yaml.
  entry: rulehold enforce --staged
  language: node
  pass_filenames: false
  always_run: true
