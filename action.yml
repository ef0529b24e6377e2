name: foldlint
description: Find data leakage in machine-learning pipeline specs, scripts and notebooks
branding:
  icon: droplet
  color: blue

inputs:
  paths:
    description: Files and directories to check, one per line
    default: .
  args:
    description: More arguments for `foldlint check`, separated by spaces
    default: ""
  sarif-file:
    description: Also write a SARIF report to this file
    default: ""
  job-summary:
    description: Set to true to write the Markdown report to the job summary
    default: "false"
  base:
    description: A fetched git revision; the job summary then starts with what changed since it
    default: ""
  report-args:
    description: More arguments for `foldlint report`, separated by spaces
    default: ""
  working-directory:
    description: The directory to run in
    default: .

runs:
  using: composite
  steps:
    - id: source
      name: Identify the version
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock build.rs src rules -type f | sort | tr '\n' '\0' |
          xargs -0 cat | git hash-object --stdin)
        echo "key=foldlint-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$hash" >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/foldlint
        key: ${{ steps.source.outputs.key }}

    - name: Build foldlint
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      # From its own directory, so that the checked project's toolchain file does not apply.
      run: cd "$GITHUB_ACTION_PATH" && cargo install --locked --path . --root "$RUNNER_TEMP/foldlint"

    # Saved now, because a job that finds a leak fails and would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/foldlint
        key: ${{ steps.source.outputs.key }}

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        JOB_SUMMARY: ${{ inputs.job-summary }}
        BASE: ${{ inputs.base }}
        REPORT_ARGS: ${{ inputs.report-args }}
      run: |
        command=("$RUNNER_TEMP/foldlint/bin/foldlint" check)
        set -o noglob
        for word in $ARGS; do command+=("$word"); done
        paths=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then paths+=("$path"); fi
        done <<< "$PATHS"
        status=0
        if [ -n "$SARIF_FILE" ]; then
          "${command[@]}" --format sarif --output "$SARIF_FILE" "${paths[@]}" > /dev/null || status=$?
        fi
        if [ "$JOB_SUMMARY" = true ]; then
          report=("${command[0]}" report --format markdown)
          if [ -n "$BASE" ]; then report+=("--base=$BASE"); fi
          for word in $REPORT_ARGS; do report+=("$word"); done
          "${report[@]}" "${paths[@]}" >> "$GITHUB_STEP_SUMMARY" || status=$?
        fi
        "${command[@]}" --format github "${paths[@]}"
        exit "$status"
