# Both hooks look at the whole project on every commit: renumbering or deleting a file breaks others that the commit
# does not touch, and pre-commit passes no deleted files.
- id: agentlint
  name: agentlint
  description: Checks specs, prompts, skills, rules and manifests.
  entry: agentlint check
  language: node
  pass_filenames: false
  always_run: true

- id: agentgen-check
  name: agentgen render --check
  description: Fails if generated files differ from their sources.
  entry: agentgen render --check
  language: node
  pass_filenames: false
  always_run: true
