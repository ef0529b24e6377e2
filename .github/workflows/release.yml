name: Release

# A tag such as v0.1.0 makes a draft release. A manual run only builds.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out dist
      - name: Run the wheel outside the checkout
        run: |
          python -m pip install --no-index --find-links dist foldlint
          cd "$RUNNER_TEMP"
          foldlint init
          foldlint check pipeline.yaml
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            test "$(foldlint --version)" = "foldlint ${GITHUB_REF_NAME#v}"
          fi
      - name: Pack the binary
        run: |
          python -m zipfile --extract dist/*.whl wheel
          mkdir "foldlint-$TARGET"
          cp wheel/*.data/scripts/foldlint* LICENSE README.md "foldlint-$TARGET"
          chmod +x "foldlint-$TARGET"/foldlint*
          tar -czf "dist/foldlint-$TARGET.tar.gz" "foldlint-$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: source
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum -- * > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes -- *
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
