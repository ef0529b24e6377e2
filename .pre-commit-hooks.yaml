# pip builds this one through maturin, which honours Cargo.lock; `language: rust` would not.
- id: foldlint
  name: foldlint
  description: Find data leakage in pipeline specs, Python scripts and notebooks
  entry: foldlint check --changed
  language: python
  # pre-commit passes no deleted file, and would skip a commit that only deletes.
  always_run: true
  # One process uses every core, and reports a leak in shared code once.
  require_serial: true

- id: foldlint-system
  name: foldlint
  description: The same, with a foldlint that is already on the PATH
  entry: foldlint check --changed
  language: system
  always_run: true
  require_serial: true
