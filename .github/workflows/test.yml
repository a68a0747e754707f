name: test

on: [push, pull_request]

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y tesseract-ocr
      - if: runner.os == 'macOS'
        run: brew install tesseract
      - if: runner.os == 'Windows'
        run: |
          choco install tesseract
          Add-Content $env:GITHUB_PATH 'C:\Program Files\Tesseract-OCR'
      - run: cargo test --locked
