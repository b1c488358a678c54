# Checked with actionlint, but never run on GitHub.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Test and lint
        run: .ci/run
      - name: Make the packages
        if: github.ref_type == 'tag'
        run: |
          version=$(build/release/bin/phrasescope --version)
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "The tag is $GITHUB_REF_NAME, but the version in CMakeLists.txt is $version" >&2
            exit 1
          fi
          ./run package
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: packages
          path: build/packages
          compression-level: 0
          if-no-files-found: error

  # Only this job may write to the repository, and it runs none of the repository's code.
  release:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - name: Attach the packages to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes packages/*
