name: Release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  build:
    name: Build and try ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, name: MacKenzie-Windows, archive: zip }
          - { os: macos-14, name: MacKenzie-Mac, archive: tar.gz }
          - { os: macos-15-intel, name: MacKenzie-Mac-Intel, archive: tar.gz }
          # The program runs only where the C library is as new as its builder's.
          - { os: ubuntu-22.04, name: MacKenzie-Linux, archive: tar.gz }
    defaults:
      run:
        shell: bash
    env:
      ARCHIVE: ${{ matrix.name }}.${{ matrix.archive }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0 libportaudio2
      - run: pip install --prefer-binary ".[app,test]"
      - run: python scripts/build_app.py
      - run: python -m scripts.try_app
      - if: matrix.archive == 'zip'
        run: cd dist && 7z a "../$ARCHIVE" MacKenzie
      - if: matrix.archive == 'tar.gz' # It keeps the links and the right to run.
        run: tar -czf "$ARCHIVE" -C dist MacKenzie
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ env.ARCHIVE }}
      - if: github.event_name == 'release'
        run: gh release upload "$TAG" "$ARCHIVE" --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
