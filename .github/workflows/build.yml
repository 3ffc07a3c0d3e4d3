name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    # The oldest that Qt's wheels run on, since the app needs a C library as new as its builder's.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run
      - run: tar -czf Readymark-linux.tar.gz -C dist Readymark-app
      - uses: actions/upload-artifact@v4
        with:
          name: Readymark-linux
          path: Readymark-linux.tar.gz

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: windows
            program: dist/Readymark-app/readymark-cli.exe
            archive: 7z a Readymark-windows.zip ./dist/Readymark-app
          - system: macos
            program: dist/Readymark.app/Contents/MacOS/readymark
            archive: ditto -c -k --keepParent dist/Readymark.app Readymark-macos.zip
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - run: uv run --group build packaging/build.py
      - run: uv run --group build packaging/smoke.py ${{ matrix.program }}
      - run: ${{ matrix.archive }}
      - uses: actions/upload-artifact@v4
        with:
          name: Readymark-${{ matrix.system }}
          path: Readymark-${{ matrix.system }}.zip
