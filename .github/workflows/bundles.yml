name: Bundles

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/launch.py test -q

  bundle:
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs the glibc it was built on, so an old system builds it.
          - system: ubuntu-24.04
            container: debian:12
          - system: windows-2022
          - system: macos-15
    steps:
      # The Python that setup-python offers is built for the runner's newer glibc.
      - name: Install Debian's Python
        if: matrix.container
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates python-is-python3 python3-venv
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build, self-test and pack
        run: python packaging/launch.py bundle
      - name: Install silently, and self-test what was installed
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $setup = Start-Process (Get-Item dist/*-setup.exe).FullName /S -Wait -PassThru
          if ($setup.ExitCode) { exit $setup.ExitCode }
          & "$env:LOCALAPPDATA\Programs\Chance Lab\chancelab.exe" --self-test
      - uses: actions/upload-artifact@v7
        with:
          name: chancelab-${{ runner.os }}
          path: dist/chancelab-*
          if-no-files-found: error
