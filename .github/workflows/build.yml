name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  XDG_CACHE_HOME: /cache
  CCACHE_DIR: /cache/ccache

jobs:
  linux:
    name: Lint, test and package on Debian 12
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install what the checkout and the cache need
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /cache
          key: linux-${{ github.sha }}
          restore-keys: linux-
      - name: Let git read a checkout that another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: sandtable-debian-12
          path: build/sandtable_*.deb
          if-no-files-found: error

  windows:
    name: Cross-build for Windows
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    steps:
      - name: Install what the checkout and the cache need
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: |
            /cache/sandtable/windows/done
            /cache/sandtable/windows/host
            /cache/sandtable/windows/target
          key: windows-${{ hashFiles('tools/windows/**', 'cmake/MinGW.cmake') }}
      - run: ./dev windows
      - uses: actions/upload-artifact@v4
        with:
          name: sandtable-windows
          path: build-windows/sandtable-*-windows-x64.*
          if-no-files-found: error

  windows-examples:
    name: Run the examples' tests from the zip on Windows
    needs: windows
    runs-on: windows-2022
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: sandtable-windows
      - name: Unpack the zip, and test the examples
        shell: pwsh
        run: |
          Expand-Archive sandtable-*-windows-x64.zip .
          Set-Location (Get-ChildItem -Directory sandtable-*)
          .\sandtable.com test examples\*.sandtable
