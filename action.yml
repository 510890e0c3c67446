name: Blitbench
description: Gates a plug-in's blends on their output, their accuracy and their speed against the base.

inputs:
  build:
    description: The command that builds the plug-in. It runs in the working folder, once for the base and once for the change.
    required: true
  plugin:
    description: The shared library that the command writes, from the working folder.
    required: true
  within:
    description: The steps by which a channel may miss the reference. By default every bit must match.
    default: ""
  baseline:
    description: A committed file from `blitbench accuracy --out`. By default the output must be that of the base.
    default: ""
  base:
    description: The commit or branch to compare with. By default it is what the change was merged into, or what a push replaced.
    default: ""
  threshold:
    description: The rise in time that counts as slower, in percent.
    default: "5"
  working-directory:
    description: The working folder.
    default: .

runs:
  using: composite
  steps:
    - id: key
      shell: bash
      run: echo "key=$("$GITHUB_ACTION_PATH/scripts/gate" --cache-key)" >> "$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v5
      id: cache
      with:
        path: ${{ runner.temp }}/blitbench
        key: ${{ steps.key.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --path "$GITHUB_ACTION_PATH/crates/suite/cli" --root "$RUNNER_TEMP/blitbench"
    # It is saved before the gates run, so that a change that fails them does not build it again.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/blitbench
        key: ${{ steps.key.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: '"$GITHUB_ACTION_PATH/scripts/gate"'
      env:
        BLITBENCH: ${{ runner.temp }}/blitbench/bin/blitbench
        BUILD: ${{ inputs.build }}
        PLUGIN: ${{ inputs.plugin }}
        WITHIN: ${{ inputs.within }}
        BASELINE: ${{ inputs.baseline }}
        BASE: ${{ inputs.base }}
        THRESHOLD: ${{ inputs.threshold }}
